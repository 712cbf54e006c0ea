package dev.skep.functions.string;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.CallSite.Argument;
import dev.skep.functions.Calls;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.FunctionRegistry;
import dev.skep.functions.kernel.Kernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Random texts from few pieces, so that they often match, and calls on whole columns of them.
public final class Texts {
  private Texts() {}

  /// Up to `most` of the pieces, which `|` separates.
  public static String random(Random random, String pieces, int most) {
    String[] choices = pieces.split("\\|", -1);
    return random
        .ints(random.nextInt(most + 1), 0, choices.length)
        .mapToObj(i -> choices[i])
        .collect(Collectors.joining());
  }

  /// Some are null.
  public static List<@Nullable String> column(Random random, String pieces, int most, int rows) {
    List<@Nullable String> texts = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      texts.add(random.nextInt(12) == 0 ? null : random(random, pieces, most));
    }
    return texts;
  }

  /// Checks a strict function of a column and constants against an oracle, with the column packed,
  /// with gaps between its values, and as a dictionary.
  public static void check(
      String name,
      List<@Nullable String> texts,
      Function<String, @Nullable Object> oracle,
      Object... constants) {
    List<Argument> arguments = new ArrayList<>(List.of(Argument.variable(Primitive.STRING)));
    Arrays.stream(constants).map(Calls::argument).forEach(arguments::add);
    BoundScalar bound =
        FunctionRegistry.builtIn()
            .bindScalar(new CallSite(name, arguments, FunctionContext.defaults()));
    Kernel kernel = bound.kernel().get();
    FlatVector packed = Values.toVector(Primitive.STRING, texts);
    int[] some = IntStream.range(0, texts.size()).filter(row -> row % 3 != 1).toArray();
    int[] backwards = IntStream.range(0, texts.size()).map(row -> texts.size() - 1 - row).toArray();
    for (Vector column :
        List.of(
            packed,
            packed.select(some, some.length),
            packed.select(backwards, backwards.length),
            new DictionaryVector(some.length, some, packed))) {
      int size = column.size();
      Vector[] vectors =
          arguments.stream()
              .map(a -> a.isConstant() ? Values.toConstant(a.type(), a.value(), size) : column)
              .toArray(Vector[]::new);
      Vector result = kernel.apply(vectors, size);
      for (int row = 0; row < size; row++) {
        String text = column.isNull(row) ? null : column.getString(row);
        Object expected = text == null ? null : oracle.apply(text);
        Object actual = Values.get(bound.result(), result, row);
        if (!Objects.equals(actual, expected)) {
          assertThat(actual)
              .as("%s of '%s', %s", name, text, List.of(constants))
              .isEqualTo(expected);
        }
      }
    }
  }
}
