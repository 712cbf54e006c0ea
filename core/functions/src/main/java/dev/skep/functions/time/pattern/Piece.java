package dev.skep.functions.time.pattern;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.text.Cursor;
import dev.skep.functions.text.NumberText;
import java.util.List;

/// One element of a compiled pattern, which it can both print and read.
sealed interface Piece {
  void write(Moment moment, BytesBuilder out);

  /// Gives whether the text at the cursor fits.
  boolean read(Cursor cursor, Readings readings);

  /// An element that stands for a field.
  sealed interface OfField extends Piece {
    TimeField field();
  }

  /// Characters that stand for themselves.
  final class Text implements Piece {
    private final byte[] bytes;

    Text(String text) {
      bytes = text.getBytes(UTF_8);
    }

    @Override
    public void write(Moment moment, BytesBuilder out) {
      for (byte next : bytes) {
        out.write(next);
      }
    }

    @Override
    public boolean read(Cursor cursor, Readings readings) {
      for (byte next : bytes) {
        if (!cursor.skip(next & 0xFF)) {
          return false;
        }
      }
      return true;
    }
  }

  /// Prints as written, and reads any run of separators.
  record Separators(Text written) implements Piece {
    static boolean isSeparator(int character) {
      return switch (character) {
        case '-', '.', '/', ',', '\'', ';', ':', ' ' -> true;
        default -> false;
      };
    }

    @Override
    public void write(Moment moment, BytesBuilder out) {
      written.write(moment, out);
    }

    @Override
    public boolean read(Cursor cursor, Readings readings) {
      int start = cursor.position();
      while (isSeparator(cursor.peek())) {
        cursor.moveTo(cursor.position() + 1);
      }
      return cursor.position() > start;
    }
  }

  /// Prints at least `width` digits, and reads `least` to `most`.
  record Digits(TimeField field, int width, int least, int most) implements OfField {
    @Override
    public void write(Moment moment, BytesBuilder out) {
      NumberText.writePadded(moment.get(field), width, out);
    }

    @Override
    public boolean read(Cursor cursor, Readings readings) {
      if (field == TimeField.ZONE_HOUR && !cursor.skip('+')) {
        cursor.skip('-');
      }
      return readings.set(field, cursor.number(least, most));
    }
  }

  /// A year's last `kept` digits, or all of them for four.
  ///
  /// @param base lends its first digits to a year that is read with fewer than four
  /// @param rounds whether two digits mean the year within a century around `base`
  record Year(Digits digits, int kept, int base, boolean rounds) implements OfField {
    @Override
    public TimeField field() {
      return digits.field();
    }

    @Override
    public void write(Moment moment, BytesBuilder out) {
      int year = moment.get(field());
      if (year < 0 && kept == 4) {
        out.write('-');
      }
      NumberText.writePadded(
          kept == 4 ? Math.abs(year) : Math.abs(year) % Decimals.powerOfTen(kept),
          digits.width(),
          out);
    }

    @Override
    public boolean read(Cursor cursor, Readings readings) {
      int start = cursor.position();
      int year = cursor.number(digits.least(), digits.most());
      int count = cursor.position() - start;
      if (year < 0 || count == 4) {
        return readings.set(field(), year);
      }
      int centuries = rounds && count == 2 ? base % 100 / 50 - year / 50 : 0;
      return readings.set(
          field(), base - base % (int) Decimals.powerOfTen(count) + year + 100 * centuries);
    }
  }

  /// The first `width` digits of the fraction of a second or, for 0, as many as it takes.
  record Fraction(int width, int least, int most) implements OfField {
    static final int NANO_DIGITS = 9;

    @Override
    public TimeField field() {
      return TimeField.NANO;
    }

    @Override
    public void write(Moment moment, BytesBuilder out) {
      long digits =
          moment.get(TimeField.NANO) / Decimals.powerOfTen(width == 0 ? 0 : NANO_DIGITS - width);
      int count = width == 0 ? NANO_DIGITS : width;
      for (; width == 0 && count > 1 && digits % 10 == 0; count--) {
        digits /= 10;
      }
      NumberText.writePadded(digits, count, out);
    }

    @Override
    public boolean read(Cursor cursor, Readings readings) {
      return readings.set(TimeField.NANO, cursor.fraction(least, most));
    }
  }

  /// A field that is a word, such as a month's name.
  final class Name implements OfField {
    private final TimeField field;
    private final byte[][] printed;
    private final String[] accepted;

    /// @param printed for each of the field's values, from 1
    /// @param accepted in lower case: any number of rounds through the values, tried in order
    Name(TimeField field, List<String> printed, List<String> accepted) {
      this.field = field;
      this.printed = printed.stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
      this.accepted = accepted.toArray(String[]::new);
    }

    @Override
    public TimeField field() {
      return field;
    }

    @Override
    public void write(Moment moment, BytesBuilder out) {
      byte[] name = printed[moment.get(field) - 1];
      out.write(name, 0, name.length);
    }

    @Override
    public boolean read(Cursor cursor, Readings readings) {
      int initial = cursor.peek() | 0x20;
      for (int i = 0; i < accepted.length; i++) {
        if (accepted[i].charAt(0) == initial && cursor.skipIgnoringCase(accepted[i])) {
          return readings.set(field, i % printed.length + 1);
        }
      }
      return false;
    }
  }
}
