package dev.skep.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Field;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.FileFailures;
import dev.skep.formats.record.RowPrinter;
import dev.skep.storage.FileAccess;
import dev.skep.storage.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes a text file. It has the header and footer lines that the table skips, so that no row is
/// taken for one: the first holds the columns' names, and the others are empty.
final class TextWriter implements BatchWriter {
  private static final int FLUSH_BYTES = 1 << 16;

  private final LineFiles format;
  private final Location location;
  private final RowPrinter rows;
  private final @Nullable CharsetEncoder encoder;
  private final BytesBuilder buffer = new BytesBuilder(1);
  private final OutputStream out;
  private boolean closed;

  TextWriter(
      LineFiles format, Location location, byte[] heading, RowPrinter rows, FileAccess files) {
    this.format = format;
    this.location = location;
    this.rows = rows;
    encoder = format.charset().equals(UTF_8) ? null : format.charset().newEncoder();
    if (format.headerLines() > 0) {
      buffer.write(heading, 0, heading.length);
      buffer.write("\n".repeat(format.headerLines()));
    }
    try {
      out = format.codec().compress(files.create(location));
    } catch (IOException e) {
      throw FileFailures.cannotWrite(location, e);
    }
  }

  /// The columns' names as a line.
  static byte[] heading(List<Field> schema, byte[] delimiter) {
    BytesBuilder line = new BytesBuilder(1);
    for (int i = 0; i < schema.size(); i++) {
      line.write(delimiter, 0, i == 0 ? 0 : delimiter.length);
      line.write(schema.get(i).name().replaceAll("[\r\n]", " "));
    }
    return Arrays.copyOf(line.reserve(0), line.position());
  }

  @Override
  public void write(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      rows.write(batch, row, buffer);
      buffer.write('\n');
      if (buffer.position() >= FLUSH_BYTES) {
        flush();
      }
    }
  }

  @Override
  public long retainedBytes() {
    return buffer.reserve(0).length;
  }

  @Override
  public void finish() {
    buffer.write("\n".repeat(format.footerLines()));
    flush();
    close();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      try {
        out.close();
      } catch (IOException e) {
        throw FileFailures.cannotWrite(location, e);
      }
    }
  }

  private void flush() {
    try {
      if (encoder == null) {
        out.write(buffer.reserve(0), 0, buffer.position());
      } else {
        writeEncoded(encoder, new String(buffer.reserve(0), 0, buffer.position(), UTF_8));
      }
      buffer.moveTo(0);
    } catch (IOException e) {
      throw FileFailures.cannotWrite(location, e);
    }
  }

  /// The encoder is never reset, so one that writes a byte order mark writes it once.
  private void writeEncoded(CharsetEncoder encoder, String text) throws IOException {
    CharBuffer characters = CharBuffer.wrap(text);
    ByteBuffer bytes =
        ByteBuffer.allocate((int) (encoder.maxBytesPerChar() * (text.length() + 1L)));
    if (encoder.encode(characters, bytes, false).isError()) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "The character %s cannot be written in %s, the table's serialization.encoding; use UTF-8"
              .formatted(
                  Shown.quoted(Character.toString(text.codePointAt(characters.position()))),
                  format.encoding()));
    }
    out.write(bytes.array(), 0, bytes.position());
  }
}
