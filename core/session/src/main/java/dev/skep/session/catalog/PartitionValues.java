package dev.skep.session.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.skep.functions.FunctionContext;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The typed values of tables' partitions, kept between statements. Safe for several threads.
public final class PartitionValues {
  /// By the very list of names, which the metastore shares until its next commit and then lets go.
  private final Cache<List<String>, Parsed> known =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().build();

  private record Parsed(ZoneId zone, List<List<@Nullable Object>> values) {}

  List<List<@Nullable Object>> of(Table table, List<String> names, FunctionContext context) {
    Parsed parsed = known.getIfPresent(names);
    if (parsed == null || !parsed.zone().equals(context.zone())) {
      PartitionText text = new PartitionText(table, context);
      parsed =
          new Parsed(
              context.zone(),
              names.stream().map(name -> text.parse(PartitionNames.values(name))).toList());
      known.put(names, parsed);
    }
    return parsed.values();
  }
}
