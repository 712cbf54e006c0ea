package dev.skep.session.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.skep.functions.FunctionContext;
import dev.skep.metastore.Column;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The typed values of tables' partitions, kept between statements, so that each name is parsed
/// once however often its table is written. Safe for several threads.
public final class PartitionValues {
  private static final long MAX_PARTITIONS = 2_000_000;

  private final Cache<TableName, Parsed> known =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MAX_PARTITIONS)
          .weigher((TableName _, Parsed parsed) -> parsed.names().size() + 1)
          .build();

  private record Parsed(
      List<Column> keys, ZoneId zone, List<String> names, List<List<@Nullable Object>> values) {}

  /// @param names sorted
  List<List<@Nullable Object>> of(Table table, List<String> names, FunctionContext context) {
    List<Column> keys = table.partitionColumns();
    Parsed last = known.getIfPresent(table.name());
    if (last == null || !last.keys().equals(keys) || !last.zone().equals(context.zone())) {
      last = new Parsed(keys, context.zone(), List.of(), List.of());
    }
    if (last.names().equals(names)) {
      return last.values();
    }
    List<List<@Nullable Object>> values = parse(names, last, new PartitionText(table, context));
    known.put(table.name(), new Parsed(keys, context.zone(), names, values));
    return values;
  }

  private static List<List<@Nullable Object>> parse(
      List<String> names, Parsed last, PartitionText text) {
    List<List<@Nullable Object>> values = new ArrayList<>(names.size());
    List<String> old = last.names();
    int position = 0;
    for (String name : names) {
      while (position < old.size() && old.get(position).compareTo(name) < 0) {
        position++;
      }
      values.add(
          position < old.size() && old.get(position).equals(name)
              ? last.values().get(position++)
              : text.parse(PartitionNames.values(name)));
    }
    return Collections.unmodifiableList(values);
  }
}
