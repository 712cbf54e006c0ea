package dev.skep.functions.regexp;

import dev.skep.columns.vector.ArrayBuilder;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// `sentences`: text as sentences of words, by a language's rules. For one thread.
final class Sentences {
  private Locale locale = Locale.US;
  private BreakIterator sentences = BreakIterator.getSentenceInstance(locale);
  private BreakIterator words = BreakIterator.getWordInstance(locale);

  void apply(Vector[] arguments, int row, VectorBuilder builder) {
    if (arguments[0].isNull(row)) {
      builder.appendNull();
      return;
    }
    use(Locale.of(optional(arguments, 1, row), optional(arguments, 2, row)));
    ArrayBuilder out = (ArrayBuilder) builder;
    ArrayBuilder sentence = (ArrayBuilder) out.elements();
    for (String text : pieces(arguments[0].getString(row), sentences)) {
      for (String word : pieces(text, words)) {
        if (Character.isLetterOrDigit(word.charAt(0))) {
          ((BytesBuilder) sentence.elements()).append(word);
        }
      }
      sentence.endValue();
    }
    out.endValue();
  }

  private void use(Locale wanted) {
    if (!wanted.equals(locale)) {
      locale = wanted;
      sentences = BreakIterator.getSentenceInstance(wanted);
      words = BreakIterator.getWordInstance(wanted);
    }
  }

  private static String optional(Vector[] arguments, int index, int row) {
    return index < arguments.length && !arguments[index].isNull(row)
        ? arguments[index].getString(row)
        : "";
  }

  private static List<String> pieces(String text, BreakIterator breaks) {
    List<String> pieces = new ArrayList<>();
    breaks.setText(text);
    for (int start = 0, end = breaks.next(); end != BreakIterator.DONE; end = breaks.next()) {
      pieces.add(text.substring(start, end));
      start = end;
    }
    return pieces;
  }
}
