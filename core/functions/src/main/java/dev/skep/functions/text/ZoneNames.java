package dev.skep.functions.text;

import dev.skep.columns.value.BytesIndex;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.time.ZoneOffsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Finds time zones by names that come from rows, looking each name up once. For one thread.
public final class ZoneNames {
  /// More than there are zones, so only text that is no zone makes it start afresh.
  private static final int MAX_NAMES = 1024;

  private final Function<String, Optional<ZoneId>> lookUp;
  private final List<@Nullable ZoneOffsets> zones = new ArrayList<>();
  private BytesIndex names = new BytesIndex();

  public ZoneNames(Function<String, Optional<ZoneId>> lookUp) {
    this.lookUp = lookUp;
  }

  public @Nullable ZoneOffsets find(Bytes name) {
    if (zones.size() == MAX_NAMES) {
      zones.clear();
      names = new BytesIndex();
    }
    int number = names.add(name.data(), name.start(), name.length());
    if (number == zones.size()) {
      zones.add(lookUp.apply(name.toString()).map(ZoneOffsets::new).orElse(null));
    }
    return zones.get(number);
  }
}
