package dev.skep.functions.time.pattern;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.text.NumberText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Prints a pattern whose text always has one length, by filling digits into a copy of a sample.
final class Template {
  private final byte[] sample;
  private final TimeField[] fields;
  private final int[] offsets;

  private Template(byte[] sample, List<TimeField> fields, List<Integer> offsets) {
    this.sample = sample;
    this.fields = fields.toArray(TimeField[]::new);
    this.offsets = offsets.stream().mapToInt(Integer::intValue).toArray();
  }

  /// Gives null unless every field is a year of four digits or a number of two.
  static @Nullable Template of(List<Piece> pieces) {
    BytesBuilder sample = new BytesBuilder(1);
    Moment moment = new Moment().set(0, 0);
    List<TimeField> fields = new ArrayList<>();
    List<Integer> offsets = new ArrayList<>();
    for (Piece piece : pieces) {
      if (piece instanceof Piece.OfField named) {
        boolean fits =
            (piece instanceof Piece.Digits digits && digits.width() == 2)
                || (piece instanceof Piece.Year year
                    && year.field() == TimeField.YEAR
                    && year.digits().width() == 4);
        if (!fits) {
          return null;
        }
        fields.add(named.field());
        offsets.add(sample.position());
      }
      piece.write(moment, sample);
    }
    return new Template(Arrays.copyOf(sample.reserve(0), sample.position()), fields, offsets);
  }

  /// Gives false, having written nothing, for a year that needs more room.
  boolean write(Moment moment, BytesBuilder out) {
    int year = moment.get(TimeField.YEAR);
    if (year < 0 || year > 9999) {
      return false;
    }
    int start = out.position();
    out.write(sample, 0, sample.length);
    byte[] data = out.reserve(0);
    for (int i = 0; i < fields.length; i++) {
      if (fields[i] == TimeField.YEAR) {
        NumberText.putPair(year / 100, data, start + offsets[i]);
        NumberText.putPair(year % 100, data, start + offsets[i] + 2);
      } else {
        NumberText.putPair(moment.get(fields[i]), data, start + offsets[i]);
      }
    }
    return true;
  }
}
