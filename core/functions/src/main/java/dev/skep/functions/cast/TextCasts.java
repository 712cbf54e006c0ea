package dev.skep.functions.cast;

import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.text.BooleanParser;
import dev.skep.functions.text.DateParser;
import dev.skep.functions.text.DecimalParser;
import dev.skep.functions.text.DoubleParser;
import dev.skep.functions.text.IntegerParser;
import dev.skep.functions.text.IntervalParser;
import dev.skep.functions.text.NumberText;
import dev.skep.functions.text.TextLengths;
import dev.skep.functions.text.TimestampParser;
import dev.skep.functions.text.ValuePrinter;
import java.time.ZoneId;

/// Casts from and to STRING, CHAR, VARCHAR and BINARY.
final class TextCasts {
  private static final Bytes TRUE = Bytes.of("TRUE");
  private static final Bytes FALSE = Bytes.of("FALSE");

  private TextCasts() {}

  static boolean changesNothing(DataType from, DataType to) {
    if (to == Primitive.BINARY) {
      return !(from instanceof CharType);
    }
    return TextLengths.lengthOf(from) <= TextLengths.lengthOf(to)
        && (from instanceof CharType || !(to instanceof CharType));
  }

  static Kernel fromText(DataType to, ZoneId zone) {
    if (to instanceof DecimalType decimal) {
      return new DecimalParser(decimal).kernel();
    }
    return switch ((Primitive) to) {
      case BOOLEAN -> new BooleanParser(BooleanParser.Spelling.ANY).kernel();
      case TINYINT, SMALLINT, INT, BIGINT -> new IntegerParser(to, true).kernel();
      case FLOAT, DOUBLE -> new DoubleParser(to).kernel();
      case DATE -> new DateParser().kernel();
      case TIMESTAMP -> TimestampParser.forCast().kernel();
      case TIMESTAMP_LOCAL_ZONE -> TimestampParser.forInstant(zone).kernel();
      case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> new IntervalParser(to).kernel();
      case VOID, STRING, BINARY -> throw new IllegalArgumentException(to + " is not parsed");
    };
  }

  static Kernel toText(DataType from, DataType to, ZoneId zone) {
    if (to == Primitive.BINARY) {
      int length = TextLengths.lengthOf(from);
      return Kernel.loop(
          Bodies.BytesToBytes.class,
          (text, out) -> {
            TextLengths.writePadded(text, length, out);
            out.endValue();
          });
    }
    Kernel limit = (arguments, _) -> TextLengths.limit((BytesVector) arguments[0].flatten(), to);
    if (from.layout() == Layout.BYTES) {
      return limit;
    }
    return to == Primitive.STRING ? print(from, zone) : print(from, zone).andThen(limit);
  }

  private static Kernel print(DataType from, ZoneId zone) {
    if (from == Primitive.BOOLEAN) {
      return Kernel.loop(
          Bodies.LongToBytes.class, (value, out) -> out.append(value != 0 ? TRUE : FALSE));
    }
    if (from.isIntegral()) {
      return Kernel.loop(
          Bodies.LongToBytes.class,
          (number, out) -> {
            NumberText.writeInteger(number, out);
            out.endValue();
          });
    }
    ValuePrinter printer = ValuePrinter.of(from, zone);
    return (arguments, size) -> {
      FlatVector values = arguments[0].flatten();
      BytesBuilder out = new BytesBuilder(size);
      for (int row = 0; row < size; row++) {
        if (values.isNull(row)) {
          out.appendNull();
        } else {
          printer.write(values, row, out);
          out.endValue();
        }
      }
      return out.build();
    };
  }
}
