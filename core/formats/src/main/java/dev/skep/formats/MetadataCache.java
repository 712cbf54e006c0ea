package dev.skep.formats;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.skep.storage.FileStatus;
import java.util.function.Supplier;

/// Footers and samples, shared by all statements. Entries are keyed by the file's version, so none
/// is ever stale.
public final class MetadataCache {
  private final Cache<Key, Entry> entries;

  /// Something derived from one file.
  public interface Entry {
    long retainedBytes();
  }

  private record Key(FileStatus file, Class<?> kind, Object variant) {}

  public MetadataCache(long maxBytes) {
    entries =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(maxBytes)
            .<Key, Entry>weigher(
                (_, entry) -> Math.clamp(entry.retainedBytes(), 1, Integer.MAX_VALUE))
            .build();
  }

  /// @param variant all else that the entry depends on, compared by `equals`
  /// @param load may itself use the cache; two threads that miss at once both call it
  public <T extends Entry> T get(FileStatus file, Class<T> kind, Object variant, Supplier<T> load) {
    Key key = new Key(file, kind, variant);
    Entry entry = entries.getIfPresent(key);
    if (entry == null) {
      boolean isSettled = file.isSettled();
      entry = load.get();
      if (isSettled) {
        entries.put(key, entry);
      }
    }
    return kind.cast(entry);
  }
}
