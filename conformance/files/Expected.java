import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.value.Binary;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Compares Skep's values with another reader's, which are scalars and lists: a struct is a list of
/// its fields, a map one of pairs, and a union the pair of its tag and its value.
final class Expected {
  /// The tool that printed ORC's rows cuts decimals to this scale if their file gives them none.
  private static final int CUT_SCALE = 6;

  private Expected() {}

  /// A number from a text that shows only its first digits.
  record Printed(BigDecimal digits) {
    @Override
    public String toString() {
      return digits.toString();
    }
  }

  static boolean allMatch(List<DataType> types, List<?> actual, List<?> expected) {
    return actual.size() == expected.size()
        && IntStream.range(0, actual.size())
            .allMatch(i -> matches(types.get(i), actual.get(i), expected.get(i)));
  }

  private static boolean matches(DataType type, Object actual, Object expected) {
    if (actual == null || expected == null) {
      return actual == expected;
    }
    return switch (type) {
      case ArrayType array -> eachMatches(array.element(), (List<?>) actual, expected);
      case MapType map ->
          eachMatches(
              map.entry(),
              ((Map<?, ?>) actual)
                  .entrySet().stream().map(e -> Arrays.asList(e.getKey(), e.getValue())).toList(),
              expected);
      case StructType struct -> allMatch(struct.types(), (List<?>) actual, (List<?>) expected);
      case UnionType union -> {
        List<?> fields = (List<?>) actual;
        int tag = ((Long) fields.getFirst()).intValue();
        yield allMatch(
            List.of(Primitive.TINYINT, union.alternatives().get(tag)),
            Arrays.asList(fields.getFirst(), fields.get(tag + 1)),
            (List<?>) expected);
      }
      default -> scalarMatches(actual, expected);
    };
  }

  private static boolean eachMatches(DataType element, List<?> actual, Object expected) {
    return allMatch(Collections.nCopies(actual.size(), element), actual, (List<?>) expected);
  }

  private static boolean scalarMatches(Object actual, Object expected) {
    return switch (actual) {
      case Double real when expected instanceof Printed(BigDecimal digits) ->
          Math.abs(real - digits.doubleValue()) <= 1e-6 * Math.abs(real);
      case Double real -> real.equals(((Number) expected).doubleValue());
      case BigDecimal exact
          when expected instanceof Printed(BigDecimal digits) && digits.scale() == CUT_SCALE ->
          exact.setScale(CUT_SCALE, RoundingMode.DOWN).equals(digits);
      case Number exact ->
          new BigDecimal(exact.toString()).compareTo(new BigDecimal(expected.toString())) == 0;
      case Binary binary -> Arrays.equals(binary.bytes(), bytes(expected));
      case String text -> text.equals(new String(bytes(expected), UTF_8));
      case LocalDateTime time ->
          time.equals(LocalDateTime.parse(expected.toString().replace(' ', 'T')));
      default -> actual.toString().equals(expected.toString());
    };
  }

  private static byte[] bytes(Object expected) {
    if (expected instanceof List<?> numbers) {
      byte[] bytes = new byte[numbers.size()];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) Integer.parseInt(numbers.get(i).toString());
      }
      return bytes;
    }
    return expected instanceof byte[] bytes ? bytes : expected.toString().getBytes(UTF_8);
  }
}
