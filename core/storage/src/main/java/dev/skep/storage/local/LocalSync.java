package dev.skep.storage.local;

import dev.skep.columns.error.SkepException;
import dev.skep.storage.Location;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/// Puts files and folders on stable storage. It asks for many at once, since a file system serves
/// all who wait with one write of its journal.
final class LocalSync {
  private static final int MAX_THREADS = 32;

  private LocalSync() {}

  static void run(Collection<Location> locations) {
    if (locations.size() < 2) {
      locations.forEach(LocalSync::sync);
      return;
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(MAX_THREADS)) {
      locations.stream()
          .map(location -> start(location, threads))
          .toList()
          .forEach(LocalSync::await);
    }
  }

  static CompletableFuture<?> start(Location location, Executor executor) {
    return CompletableFuture.runAsync(() -> sync(location), executor);
  }

  static void await(CompletableFuture<?> started) {
    try {
      started.join();
    } catch (CompletionException failure) {
      throw SkepException.from(Objects.requireNonNullElse(failure.getCause(), failure));
    }
  }

  private static void sync(Location location) {
    // The asynchronous channel is the one kind that opens a folder and that no interrupt closes.
    try (AsynchronousFileChannel channel =
        AsynchronousFileChannel.open(LocalStorage.path(location))) {
      channel.force(true);
    } catch (IOException e) {
      if (!(e instanceof NoSuchFileException)) {
        throw LocalFailures.cannot("sync", location, e);
      }
    }
  }
}
