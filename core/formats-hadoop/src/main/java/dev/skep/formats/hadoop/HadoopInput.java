package dev.skep.formats.hadoop;

import dev.skep.storage.InputFile;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;

/// Shows an open file to a library that reads Hadoop's streams. Closing leaves the file open.
public final class HadoopInput extends FSInputStream {
  private final InputFile file;
  private long position;

  private HadoopInput(InputFile file) {
    this.file = file;
  }

  public static FSDataInputStream of(InputFile file) {
    return new FSDataInputStream(new HadoopInput(file));
  }

  @Override
  public void seek(long target) {
    position = target;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    int count = read(position, target, offset, length);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public int read(long from, byte[] target, int offset, int length) {
    if (length == 0) {
      return 0;
    }
    if (from < 0 || from >= file.status().length()) {
      return -1;
    }
    int count = (int) Math.min(length, file.status().length() - from);
    file.read(from, target, offset, count);
    return count;
  }
}
