package dev.skep.functions.regexp;

import static dev.skep.functions.Calls.call;
import static dev.skep.functions.string.Texts.check;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.error.StopSignal;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Texts;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RegexpTest {
  private static final List<String> ATOMS =
      List.of(
          "a",
          "b",
          "A",
          "1",
          " ",
          "é",
          ".",
          "\\.",
          "\\d",
          "\\w",
          "\\S",
          "\\s",
          "[ab]",
          "[^a]",
          "[a-z&&[^b]]",
          "[\\]1]",
          "\\p{L}",
          "\\x61",
          "\\b",
          "^",
          "$",
          "(?=a)",
          "\\Qa.\\E");
  private static final List<String> QUANTIFIERS =
      List.of("", "", "", "", "", "?", "*", "+", "+?", "*+", "{2}", "{0,2}", "{2,}", "{0}");

  private final Random random = new Random(Long.getLong("seed", 1));

  @Test
  void agreesWithJavaBeforeAndAfterTheAutomatonIsBuilt() {
    int withAutomaton = 0;
    for (int round = 0; round < Integer.getInteger("rounds", 150); round++) {
      String expression = (random.nextInt(8) == 0 ? "(?is)" : "") + sequence(2);
      Pattern oracle = Pattern.compile(expression);
      withAutomaton += StartFinder.of(expression).isPresent() ? 1 : 0;
      List<@Nullable String> texts =
          Texts.column(random, "a|a|b|A|1| |.|\n|é|中", 7, JavaSearch.TEXTS_BEFORE_AUTOMATON / 2);
      check("rlike", texts, text -> oracle.matcher(text).find(), expression);
      check("split", texts, text -> List.of(oracle.split(text, -1)), expression);
      check(
          "regexp_replace",
          texts,
          text -> oracle.matcher(text).replaceAll("<$0>"),
          expression,
          "<$0>");
      check(
          "regexp_extract",
          texts,
          text -> oracle.matcher(text).results().map(MatchResult::group).findFirst().orElse(""),
          expression,
          0);
    }
    assertThat(withAutomaton).isGreaterThan(50);
  }

  @Test
  void rowsOfAtomsFindJavasMatchesAndGroups() {
    int understood = 0;
    for (int round = 0; round < 5000; round++) {
      String expression = sequence(2) + (random.nextBoolean() ? "(?:" : "(") + sequence(0) + ")";
      Matcher oracle = Pattern.compile(expression).matcher("");
      RunSearch search = RunSearch.of(expression, oracle.groupCount()).orElse(null);
      if (search == null) {
        continue;
      }
      understood++;
      for (String text : Texts.column(random, "a|a|b|A|1| |.|\n", 12, 100)) {
        if (text != null) {
          assertSameMatches(search, oracle, text);
        }
      }
    }
    assertThat(understood).isGreaterThan(100);
  }

  @Test
  void classesAreReplacedAsJavaDoes() {
    List<@Nullable String> texts =
        Texts.column(random, "a|a|b|b|1|1| | |.|é", 7, 2 * JavaSearch.TEXTS_BEFORE_AUTOMATON);
    for (String expression : List.of("[^a]", "[ab]+", "(\\s+)", "a{1,2}", "\\w{2,}")) {
      for (String with : List.of("", "a", "--", "$0")) {
        check("regexp_replace", texts, text -> text.replaceAll(expression, with), expression, with);
      }
    }
  }

  private static void assertSameMatches(Search search, Matcher oracle, String text) {
    search.reset(Bytes.of(text));
    oracle.reset(text);
    while (oracle.find()) {
      assertThat(search.find()).as("%s in %s", oracle.pattern(), text).isTrue();
      for (int group = 0; group <= oracle.groupCount(); group++) {
        assertThat(List.of(search.start(group), search.end(group)))
            .as("group %d of %s in %s", group, oracle.pattern(), text)
            .containsExactly(oracle.start(group), oracle.end(group));
      }
    }
    assertThat(search.find()).as("%s in %s", oracle.pattern(), text).isFalse();
  }

  @Test
  void anEmptyMatchNeverCutsACodePointInHalf() {
    assertThat(call("regexp_replace", "a😀", "", "-")).isEqualTo("-a-😀-");
  }

  @Test
  void backtrackingStopsWithItsStatement() {
    assertThatThrownBy(
            () ->
                StopSignal.during(
                    () -> true, () -> "" + call("rlike", "a".repeat(60), "(.*a){30}b")))
        .hasMessageContaining("cancelled");
  }

  @Test
  void aGroupRepeatedPastTheStackIsAnErrorThatSaysWhatToDo() {
    assertThatThrownBy(() -> call("rlike", "ab".repeat(500_000), "^(a|b)*$"))
        .hasMessageContaining("repeat a character class");
  }

  private String sequence(int depth) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(3); i >= 0; i--) {
      text.append(
          depth > 0 && random.nextInt(5) == 0
              ? "("
                  + sequence(depth - 1)
                  + (random.nextBoolean() ? "|" + sequence(depth - 1) : "")
                  + ")"
              : ATOMS.get(random.nextInt(ATOMS.size())));
      text.append(QUANTIFIERS.get(random.nextInt(QUANTIFIERS.size())));
    }
    return text.toString();
  }
}
