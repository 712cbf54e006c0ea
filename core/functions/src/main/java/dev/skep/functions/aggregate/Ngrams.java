package dev.skep.functions.aggregate;

import static dev.skep.columns.type.Primitive.DOUBLE;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.columns.type.Primitive.VOID;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.StructType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite;
import dev.skep.functions.aggregate.Sketches.Sketch;
import dev.skep.functions.typing.Parameters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Counts the words that fill the blanks of a pattern. When there are too many candidates the rarer
/// half is forgotten, which makes the counts estimates.
final class Ngrams implements Sketch {
  private static final DataType WORDS = new ArrayType(STRING);
  private static final DataType RESULT =
      new ArrayType(
          new StructType(List.of(new Field("ngram", WORDS), new Field("estfrequency", DOUBLE))));
  private static final int LEAST_CANDIDATES = 10_000;
  private static final int MOST_WORDS = 1000;
  private static final int BYTES_PER_WORD = 96;
  private static final Comparator<Map.Entry<List<?>, Double>> COMMONEST_FIRST =
      Map.Entry.<List<?>, Double>comparingByValue()
          .reversed()
          .thenComparing(entry -> entry.getKey().toString());

  /// @param pattern NULL for each blank
  /// @param candidates how many n-grams are sure to be kept
  private record Request(DataType input, List<?> pattern, int wanted, long candidates) {}

  private final Request request;
  private final Map<List<?>, Double> counts = new HashMap<>();

  private Ngrams(Request request) {
    this.request = request;
  }

  static BoundAggregate bindPlain(CallSite call) {
    call.requireArity(3, 4);
    return bind(
        call, Collections.nCopies(Parameters.constantBetween(call, 1, 1, MOST_WORDS), null));
  }

  static BoundAggregate bindInContext(CallSite call) {
    call.requireArity(3, 4);
    String what = "a constant array of words with at least one NULL";
    List<?> pattern = Parameters.constant(call, 1, List.class, what);
    if (pattern.stream().noneMatch(Objects::isNull)
        || !isWord(Parameters.array(call, 1).element())) {
      throw Parameters.mustBe(call, 1, what);
    }
    return bind(call, pattern);
  }

  private static BoundAggregate bind(CallSite call, List<?> pattern) {
    DataType element = Parameters.array(call, 0).element();
    if (!isWord(element instanceof ArrayType sentence ? sentence.element() : element)) {
      throw Parameters.mustBe(call, 0, "an array of words, or an array of such arrays");
    }
    int wanted = Parameters.constantBetween(call, 2, 1, Integer.MAX_VALUE);
    long precision =
        call.arity() == 4 ? Parameters.constantBetween(call, 3, 1, Integer.MAX_VALUE) : 1;
    Request request =
        new Request(call.type(0), pattern, wanted, Math.max(wanted * precision, LEAST_CANDIDATES));
    return new BoundAggregate(
        call.types(),
        RESULT,
        RESULT,
        false,
        () -> new Sketches(RESULT, RESULT, () -> new Ngrams(request)));
  }

  private static boolean isWord(DataType type) {
    return type.isText() || type == VOID;
  }

  @Override
  public void add(FlatVector values, int row) {
    List<?> elements = elements(Values.get(request.input(), values, row));
    if (((ArrayType) request.input()).element().isNested()) {
      elements.forEach(sentence -> addSentence(elements(sentence)));
    } else {
      addSentence(elements);
    }
  }

  private static List<?> elements(@Nullable Object array) {
    return array instanceof List<?> list ? list : List.of();
  }

  private void addSentence(List<?> words) {
    List<?> pattern = request.pattern();
    for (int start = 0; start + pattern.size() <= words.size(); start++) {
      List<@Nullable Object> fillers = new ArrayList<>();
      boolean matches = true;
      for (int i = 0; i < pattern.size() && matches; i++) {
        if (pattern.get(i) == null) {
          fillers.add(words.get(start + i));
        } else {
          matches = pattern.get(i).equals(words.get(start + i));
        }
      }
      if (matches) {
        count(fillers, 1);
      }
    }
  }

  private void count(List<?> ngram, double times) {
    counts.merge(ngram, times, Double::sum);
    if (counts.size() / 2 > request.candidates()) {
      counts
          .keySet()
          .retainAll(
              commonest(request.candidates()).map(Map.Entry::getKey).collect(Collectors.toSet()));
    }
  }

  private Stream<Map.Entry<List<?>, Double>> commonest(long count) {
    return counts.entrySet().stream().sorted(COMMONEST_FIRST).limit(count);
  }

  @Override
  public void appendState(VectorBuilder out) {
    append(counts.entrySet().stream(), out);
  }

  @Override
  public void merge(FlatVector states, int row) {
    for (Object entry : elements(Values.get(RESULT, states, row))) {
      count(elements(elements(entry).getFirst()), (Double) elements(entry).getLast());
    }
  }

  @Override
  public void appendResult(VectorBuilder out) {
    if (counts.isEmpty()) {
      out.appendNull();
    } else {
      append(commonest(request.wanted()), out);
    }
  }

  private static void append(Stream<Map.Entry<List<?>, Double>> entries, VectorBuilder out) {
    Values.append(
        RESULT, entries.map(entry -> List.of(entry.getKey(), entry.getValue())).toList(), out);
  }

  @Override
  public long retainedBytes() {
    return (long) BYTES_PER_WORD * request.pattern().size() * counts.size();
  }
}
