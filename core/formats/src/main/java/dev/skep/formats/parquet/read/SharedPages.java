package dev.skep.formats.parquet.read;

import dev.skep.formats.BufferPool;
import dev.skep.formats.parquet.footer.Chunk;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What the readers of one row group's pieces would otherwise each decompress: of every chunk, the
/// dictionary and the large page that was last asked for. Safe for several threads.
final class SharedPages {
  /// A page with fewer values is cheap to load twice. No piece has fewer rows.
  static final int LEAST_VALUES = 32 << 10;

  private final BufferPool buffers;
  private final Map<Long, Loading<ChunkDictionary>> dictionaries = new HashMap<>();
  private final Map<Long, Loading<byte[]>> pages = new HashMap<>();
  private final Set<Long> retainingChunks = new HashSet<>();
  private int readers;

  /// @param value null if its loader failed
  private record Loading<T>(long position, CompletableFuture<@Nullable T> value) {}

  SharedPages(int readers, BufferPool buffers) {
    this.readers = readers;
    this.buffers = buffers;
  }

  /// @param meanwhile does a little other work while another reader loads it; false if none is left
  ChunkDictionary dictionary(
      Chunk chunk, Supplier<ChunkDictionary> load, BooleanSupplier meanwhile) {
    return share(dictionaries, chunk, 0, load, meanwhile);
  }

  /// As [#dictionary]. The array is not the caller's to give to the pool.
  ///
  /// @param position tells the page from the chunk's others
  byte[] page(Chunk chunk, long position, Supplier<byte[]> load, BooleanSupplier meanwhile) {
    return share(pages, chunk, position, load, meanwhile);
  }

  /// Says that vectors refer to the chunk's page.
  synchronized void retain(Chunk chunk) {
    retainingChunks.add(chunk.start());
  }

  synchronized boolean isUntouched(Chunk chunk) {
    return !dictionaries.containsKey(chunk.start()) && !pages.containsKey(chunk.start());
  }

  /// Says that a reader is closed. If one is never opened, the pages are left to the collector.
  synchronized void leave() {
    if (--readers == 0) {
      pages.keySet().removeAll(retainingChunks);
      for (Loading<byte[]> page : pages.values()) {
        if (page.value.join() instanceof byte[] buffer) {
          buffers.give(buffer);
        }
      }
      pages.clear();
      dictionaries.clear();
    }
  }

  private <T> T share(
      Map<Long, Loading<T>> byChunk,
      Chunk chunk,
      long position,
      Supplier<T> load,
      BooleanSupplier meanwhile) {
    Loading<T> own = new Loading<>(position, new CompletableFuture<>());
    CompletableFuture<@Nullable T> shared;
    synchronized (this) {
      shared =
          byChunk.merge(chunk.start(), own, (old, _) -> old.position == position ? old : own).value;
    }
    if (shared == own.value) {
      try {
        T value = load.get();
        shared.complete(value);
        return value;
      } finally {
        shared.complete(null);
      }
    }
    for (boolean hasWork = true; hasWork && !shared.isDone(); ) {
      hasWork = meanwhile.getAsBoolean();
    }
    return Objects.requireNonNullElseGet(shared.join(), load);
  }
}
