package dev.skep.functions.string;

import static dev.skep.functions.string.Texts.check;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/// The functions that work on bytes and words against Java's own on strings.
class StringOraclesTest {
  private static final String MIXED = "a|b|ab|Z| |é|ß|中|😀|abcdefghij";

  private final Random random = new Random(1);

  @Test
  void likeAgreesWithARegularExpression() {
    for (int round = 0; round < 400; round++) {
      String pattern = Texts.random(random, "%|%|%|_|a|b|ab|é|abcdefghij|\\%", 5);
      String regexp =
          pattern.replace("\\%", "#").replace("%", ".*").replace('_', '.').replace('#', '%');
      Pattern oracle = Pattern.compile(regexp, Pattern.DOTALL);
      List<@Nullable String> texts = Texts.column(random, "a|b|ab|é|😀|%|\n|abcdefghij", 6, 40);
      check("like", texts, text -> oracle.matcher(text).matches(), pattern);
    }
  }

  @Test
  void substrCountsCodePoints() {
    for (int round = 0; round < 200; round++) {
      int position = random.nextInt(-25, 25);
      int length = random.nextInt(-1, 25);
      check(
          "substr",
          Texts.column(random, MIXED, 10, 30),
          text -> {
            int[] all = text.codePoints().toArray();
            int start = position < 0 ? all.length + position : Math.max(position - 1, 0);
            return start < 0 || start >= all.length
                ? ""
                : new String(all, start, Math.clamp(length, 0, all.length - start));
          },
          position,
          length);
    }
  }

  @Test
  void functionsOfOneTextAgreeWithJava() {
    for (String pieces : List.of(MIXED, "a|z|A|Z|@|[|`|{| |abcDEFghi")) {
      List<@Nullable String> texts = Texts.column(random, pieces, 8, 300);
      check("upper", texts, text -> text.toUpperCase(Locale.ROOT));
      check("lower", texts, text -> text.toLowerCase(Locale.ROOT));
      check("length", texts, text -> text.codePoints().count());
      check("trim", texts, String::strip);
      check("ltrim", texts, text -> text.replaceAll("^[a😀]+", ""), "😀a");
      check("rtrim", texts, text -> text.replaceAll("[aé ]+$", ""), "é a");
      check("reverse", texts, text -> new StringBuilder(text).reverse().toString());
      check("concat", texts, text -> text + "-" + MIXED, "-", MIXED);
      check("repeat", texts, text -> text.repeat(3), 3);
      check("translate", texts, text -> text.replace("a", "中").replace("é", ""), "aé", "中");
    }
  }

  @Test
  void searchesAgreeWithJava() {
    for (int round = 0; round < 150; round++) {
      String part = "a" + Texts.random(random, "a|b|é|abcdefghij", 2);
      List<@Nullable String> texts = Texts.column(random, MIXED, 12, 30);
      check("replace", texts, text -> text.replace(part, "<>"), part, "<>");
      check("instr", texts, text -> position(text, text.indexOf(part)), part);
      check("instr", texts, text -> position(text, text.lastIndexOf(part)), part, -1);
      check("split", texts, text -> List.of(text.split(part, -1)), part);
    }
  }

  @Test
  void malformedTextIsMeasuredAndCutWithoutFailing() {
    for (int round = 0; round < 2000; round++) {
      byte[] bytes = new byte[random.nextInt(20)];
      random.nextBytes(bytes);
      Bytes text = new Bytes().set(bytes, 0, bytes.length);
      long slice = Substrings.ofText(text, random.nextInt(-20, 20), random.nextInt(20));
      assertThat(Slices.start(slice)).isBetween(0, Slices.end(slice));
      assertThat(Slices.end(slice)).isLessThanOrEqualTo(bytes.length);
      BytesBuilder out = new BytesBuilder(1);
      Edits.reverse(text, out);
      assertThat(out.position()).isEqualTo(bytes.length);
    }
  }

  private static long position(String text, int index) {
    return index < 0 ? 0 : text.codePointCount(0, index) + 1L;
  }
}
