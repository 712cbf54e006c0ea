package dev.skep.storage.local;

import dev.skep.storage.Location;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/// A file being written. It uses no channel, which an interrupt would close.
final class LocalOutput extends OutputStream {
  private static final int BUFFER_BYTES = 16 << 10;

  /// The JDK copies each write through native memory of its size, so large ones go in steps.
  private static final int STEP_BYTES = 128 << 10;

  private final Location location;
  private final FileOutputStream file;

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
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw LocalFailures.cannot("write", location, e);
    }
  }
}
