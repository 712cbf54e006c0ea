package dev.skep.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.error.SkepException;
import dev.skep.formats.FileFailures;
import dev.skep.storage.FileAccess;
import dev.skep.storage.FileStatus;
import dev.skep.storage.InputFile;
import io.airlift.compress.v3.MalformedInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/// A file's text as UTF-8, whatever its compression and character set.
final class TextInput implements AutoCloseable {
  private final InputFile file;
  private final StreamCodec codec;
  private final BoundedInputStream stored;
  private final InputStream text;

  /// @param position 0, unless the file is plain UTF-8
  TextInput(FileStatus status, long position, Charset charset, FileAccess files) {
    file = files.open(status);
    codec = status.length() == 0 ? StreamCodec.NONE : StreamCodec.ofFile(status.location());
    try {
      stored = BoundedInputStream.builder().setInputStream(file.stream(position)).get();
      InputStream plain = codec.decompress(stored);
      text =
          charset.equals(UTF_8)
              ? plain
              : ReaderInputStream.builder()
                  .setReader(new InputStreamReader(plain, charset))
                  .setCharset(UTF_8)
                  .get();
    } catch (IOException | RuntimeException e) {
      file.close();
      throw damaged(e);
    }
  }

  /// Reads `length` bytes, or fewer at the end.
  int read(byte[] target, int offset, int length) {
    try {
      return text.readNBytes(target, offset, length);
    } catch (IOException | MalformedInputException | IllegalArgumentException e) {
      throw damaged(e);
    }
  }

  /// How much of the file itself has been read.
  long storedBytesRead() {
    return stored.getCount();
  }

  @Override
  public void close() {
    try (file) {
      text.close();
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  private SkepException damaged(Exception cause) {
    return FileFailures.damaged(file.status().location(), codec.contents(), cause);
  }
}
