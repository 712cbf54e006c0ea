package dev.skep.formats.orc;

import java.io.EOFException;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.PositionProvider;
import org.apache.orc.storage.common.io.DiskRangeList;

/// A stream that fails when it is read again after its end. Some of the library's decoders overlook
/// the end, and on a damaged file would go round for hours.
final class EndingStream extends InStream {
  private final InStream source;
  private boolean ended;

  EndingStream(InStream source) {
    super(source, 0, 0);
    this.source = source;
  }

  @Override
  public int read() throws IOException {
    return noting(source.read());
  }

  @Override
  public int read(byte[] target, int start, int count) throws IOException {
    return count == 0 ? 0 : noting(source.read(target, start, count));
  }

  @Override
  public int available() throws IOException {
    return source.available();
  }

  @Override
  public void seek(PositionProvider index) throws IOException {
    source.seek(index);
  }

  @Override
  public void changeIv(Consumer<byte[]> modifier) {
    source.changeIv(modifier);
  }

  @Override
  public void close() {
    source.close();
  }

  @Override
  protected void setCurrent(DiskRangeList range, boolean isJump) {
    // The source keeps its own ranges.
  }

  private int noting(int result) throws EOFException {
    if (result < 0) {
      if (ended) {
        throw new EOFException(source + " ends early");
      }
      ended = true;
    }
    return result;
  }
}
