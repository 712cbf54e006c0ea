package dev.skep.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Field;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.storage.Location;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Reads one split of a text file, parsing only the fields that are asked for.
final class TextReader implements SplitReader {
  private static final int SHOWN_BYTES = 40;

  private final TextFormat format;
  private final Split split;
  private final ReadRequest request;
  private final FormatContext context;
  private final @Nullable FieldDecoder[] decoders;
  private final Lines lines;
  private final Fields fields;
  private int runLength;

  // Of the column that is being read.
  private int failures;
  private int firstFailure;
  private int firstFailureLength;

  TextReader(TextFormat format, Split split, ReadRequest request, FormatContext context) {
    this.format = format;
    this.split = split;
    this.request = request;
    this.context = context;
    decoders = new FieldDecoder[request.columns().size()];
    lines = new Lines(format, split, context.files());
    fields =
        new Fields(
            lines.block(),
            lines.starts(),
            lines.ends(),
            format.delimiters(),
            request.schema().size());
  }

  @Override
  public int next() {
    runLength = lines.next();
    fields.startRun(runLength);
    return runLength;
  }

  @Override
  public Vector read(int column, int[] rows, int count) {
    int position = request.columns().get(column);
    if (position == ReadRequest.ROW_OFFSET) {
      long[] offsets = new long[count];
      Arrays.setAll(offsets, i -> lines.offsetOf(rows[i]));
      return LongVector.of(offsets);
    }
    Field field = request.schema().get(position);
    FieldDecoder decoder = decoders[column];
    if (decoder == null) {
      decoder = FieldDecoder.of(field.type(), format, this::countFailure);
      decoders[column] = decoder;
    }
    failures = 0;
    Vector values = fields.keep(decoder.decode(fields.find(position, rows, count)));
    if (failures > 0) {
      reportFailures(field);
    }
    return values;
  }

  double shareRead() {
    return lines.shareRead(split.file().length());
  }

  @Override
  public void close() {
    lines.close();
  }

  private void countFailure(int start, int length) {
    if (failures++ == 0 || start < firstFailure) {
      firstFailure = start;
      firstFailureLength = length;
    }
  }

  private void reportFailures(Field field) {
    int found = Arrays.binarySearch(lines.starts(), 0, runLength, firstFailure);
    int row = found >= 0 ? found : -found - 2;
    long lineOffset = lines.offsetOf(row);
    long lineNumber = lines.numberOf(row);
    String text =
        new String(
                lines.block().data(),
                firstFailure,
                Math.min(firstFailureLength, SHOWN_BYTES),
                UTF_8)
            + (firstFailureLength > SHOWN_BYTES ? "..." : "");
    Location file = split.file().location();
    context
        .badFields()
        .report(
            failures,
            file,
            lineOffset + firstFailure - lines.starts()[row],
            () ->
                "%s in %s, %s, column %s (%s)"
                    .formatted(
                        Shown.quoted(text),
                        file,
                        split.start() == 0 ? "line " + lineNumber : findLine(lineOffset),
                        field.name(),
                        field.type()));
  }

  /// A split that does not begin the file must count the lines before it.
  private String findLine(long offset) {
    try (Lines before = new Lines(format, new Split(split.file(), 0, offset), context.files())) {
      while (before.next() > 0) {
        // Only the count matters.
      }
      return "line " + before.numberOf(0);
    } catch (SkepException _) {
      // The statement may itself have replaced the file.
      return "byte " + offset;
    }
  }
}
