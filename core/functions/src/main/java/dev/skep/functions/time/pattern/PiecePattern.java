package dev.skep.functions.time.pattern;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.text.Cursor;
import dev.skep.functions.text.LongParser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Prints and reads times by a list of pieces, allocating nothing. For one thread.
public final class PiecePattern extends LongParser {
  private final Piece[] pieces;
  private final List<TimeField> fields;
  private final Readings readings;
  private final @Nullable Template template;
  private final Moment moment = new Moment();
  private final Cursor cursor = new Cursor();

  PiecePattern(List<Piece> pieces) {
    this.pieces = pieces.toArray(Piece[]::new);
    fields =
        pieces.stream()
            .<TimeField>mapMulti(
                (piece, found) -> {
                  if (piece instanceof Piece.OfField named) {
                    found.accept(named.field());
                  }
                })
            .toList();
    readings = new Readings(fields);
    template = Template.of(pieces);
  }

  /// The fields that the pattern names, with repeats.
  List<TimeField> fields() {
    return fields;
  }

  /// Appends a whole value.
  public void append(long micros, long extension, BytesBuilder out) {
    moment.set(micros, extension);
    if (template == null || !template.write(moment, out)) {
      for (Piece piece : pieces) {
        piece.write(moment, out);
      }
    }
    out.endValue();
  }

  @Override
  public boolean parse(byte[] data, int start, int end) {
    cursor.reset(data, start, end);
    for (Piece piece : pieces) {
      if (!piece.read(cursor, readings)) {
        return false;
      }
    }
    long micros = readings.micros();
    return cursor.atEnd()
        && micros != Readings.INVALID
        && acceptTime(micros, readings.get(TimeField.NANO));
  }
}
