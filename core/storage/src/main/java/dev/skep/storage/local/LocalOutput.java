package dev.skep.storage.local;

import dev.skep.storage.Location;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/// A file being written. It uses no channel, which an interrupt would close.
final class LocalOutput extends OutputStream {
  private static final int BUFFER_BYTES = 16 << 10;

  /// The JDK copies each write through native memory of its size, so large ones go in steps.
  private static final int STEP_BYTES = 128 << 10;

  /// A large file goes to the disk while it is still being made, so that its commit need not wait.
  private static final long SYNC_BYTES = 8 << 20;

  private final Location location;
  private final FileOutputStream file;
  private CompletableFuture<?> syncing = CompletableFuture.completedFuture(null);
  private long unsyncedBytes;

  private LocalOutput(Location location, FileOutputStream file) {
    this.location = location;
    this.file = file;
  }

  static OutputStream create(Location location, Path path) throws IOException {
    Files.createFile(path);
    return new BufferedOutputStream(
        new LocalOutput(location, new FileOutputStream(path.toFile())), BUFFER_BYTES);
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      for (int done = 0; done < length; done += STEP_BYTES) {
        file.write(bytes, offset + done, Math.min(STEP_BYTES, length - done));
      }
    } catch (IOException e) {
      throw LocalFailures.cannot("write", location, e);
    }
    unsyncedBytes += length;
    if (unsyncedBytes >= SYNC_BYTES && syncing.isDone()) {
      LocalSync.await(syncing);
      unsyncedBytes = 0;
      syncing = LocalSync.start(location, task -> Thread.ofPlatform().daemon().start(task));
    }
  }

  /// The system reports a failed sync only once, so none may go unheard.
  @Override
  public void close() {
    try (file) {
      LocalSync.await(syncing);
    } catch (IOException e) {
      throw LocalFailures.cannot("write", location, e);
    }
  }
}
