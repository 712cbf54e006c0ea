package dev.skep.functions.regexp;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A regular expression as a position automaton: its atoms, each of which takes one character, and
/// which may come before which. Anchors and the like are left out, so it may allow more than the
/// expression does, but never less.
final class Outline {
  /// The symbol, after those of ASCII, that stands for every other character.
  static final int OTHER = 0x80;

  private static final int MOST_ATOMS = 400;
  private static final int MOST_STEPS = 2000;
  private static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
  private static final Pattern GROUP = Pattern.compile("\\((?:\\?:|\\?<\\w+>|(?!\\?))");
  private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[bBAzZ](?!\\{)");
  private static final Pattern QUANTIFIER = Pattern.compile("[?*+]|\\{(\\d{1,3})(,(\\d{1,3})?)?}");
  private static final Pattern ASCII_ATOM =
      Pattern.compile("[\\p{ASCII}&&[^\\\\()\\[|*+?{^$.]]|\\\\[dwstnrf \\p{Punct}]");
  private static final Pattern OTHER_ATOM =
      Pattern.compile(
          "[.\\P{ASCII}]|\\\\(?:[DWS]|[pP]\\{\\w+}|x\\p{XDigit}{2}|u\\p{XDigit}{4})"
              + "|\\[\\^?+(?:[^\\[\\]\\\\]|\\\\[^Qc])++]");

  /// A part of the expression: the atoms that it may begin and end with.
  record Part(BitSet first, BitSet last, boolean mayBeEmpty) {
    static final Part EMPTY = new Part(new BitSet(), new BitSet(), true);

    Part or(Part other) {
      return new Part(
          union(first, other.first), union(last, other.last), mayBeEmpty || other.mayBeEmpty);
    }
  }

  private final String source;
  private final String flags;
  private final List<BitSet> predecessors = new ArrayList<>();
  private final List<BitSet> takers = Stream.generate(BitSet::new).limit(OTHER + 1).toList();
  private final Part whole;
  private int position;
  private int steps;
  private boolean isExact = true;
  private boolean isUnderstood = true;

  private Outline(String source) {
    this.source = source;
    flags = accept(FLAGS).map(Matcher::group).orElse("");
    whole = alternatives();
  }

  /// Empty if the expression is very large or uses look-around, back references and the like.
  ///
  /// @param source a valid expression
  static Optional<Outline> of(String source) {
    return Optional.of(new Outline(source)).filter(outline -> outline.isUnderstood);
  }

  Part whole() {
    return whole;
  }

  /// Whether it allows just what the expression does, in ASCII text.
  boolean isExact() {
    return isExact;
  }

  BitSet predecessors(int atom) {
    return predecessors.get(atom);
  }

  /// The atoms that take a symbol.
  BitSet takers(int symbol) {
    return takers.get(symbol);
  }

  static BitSet union(BitSet left, BitSet right) {
    BitSet both = (BitSet) left.clone();
    both.or(right);
    return both;
  }

  private Part alternatives() {
    Part part = sequence();
    while (isUnderstood && accept("|")) {
      part = part.or(sequence());
    }
    return part;
  }

  private Part sequence() {
    Part part = Part.EMPTY;
    while (isUnderstood
        && position < source.length()
        && "|)".indexOf(source.charAt(position)) < 0) {
      part = join(part, repetition());
    }
    return part;
  }

  /// A counted repetition is written out, by reading what it repeats again.
  private Part repetition() {
    int start = position;
    Part copy = primary();
    Matcher quantifier = accept(QUANTIFIER).orElse(null);
    if (quantifier == null) {
      return copy;
    }
    isExact &= accept("?") || !accept("+");
    int end = position;
    boolean isCounted = quantifier.group(1) != null;
    int least =
        isCounted ? Integer.parseInt(quantifier.group(1)) : quantifier.group().equals("+") ? 1 : 0;
    boolean isOpen = isCounted ? ",".equals(quantifier.group(2)) : !quantifier.group().equals("?");
    int most = quantifier.group(3) != null ? Integer.parseInt(quantifier.group(3)) : least;
    int copies = isCounted && !isOpen ? most : Math.max(least, 1);
    Part part = Part.EMPTY;
    for (int i = 0; i < copies && isUnderstood; i++) {
      if (i > 0) {
        position = start;
        copy = primary();
      }
      if (isOpen && i == copies - 1) {
        link(copy, copy);
      }
      part = join(part, i < least ? copy : copy.or(Part.EMPTY));
    }
    position = end;
    return part;
  }

  private Part primary() {
    isUnderstood &= ++steps <= MOST_STEPS && predecessors.size() < MOST_ATOMS;
    if (accept(GROUP).isPresent()) {
      Part group = alternatives();
      isUnderstood &= accept(")");
      // Java stops repeating a group once it has matched nothing.
      isExact &= !group.mayBeEmpty;
      return group;
    }
    if (accept(ANCHOR).isPresent()) {
      isExact = false;
      return Part.EMPTY;
    }
    Optional<Part> atom =
        accept(ASCII_ATOM)
            .map(text -> atom(text.group(), false))
            .or(() -> accept(OTHER_ATOM).map(text -> atom(text.group(), true)));
    isUnderstood &= atom.isPresent();
    return atom.orElse(Part.EMPTY);
  }

  /// Java itself says which characters the atom takes.
  private Part atom(String text, boolean takesOthers) {
    int atom = predecessors.size();
    predecessors.add(new BitSet());
    Matcher matcher = Pattern.compile(flags + text).matcher("");
    for (int symbol = 0; symbol < OTHER; symbol++) {
      takers.get(symbol).set(atom, matcher.reset(Character.toString(symbol)).matches());
    }
    takers.get(OTHER).set(atom, takesOthers);
    BitSet alone = new BitSet();
    alone.set(atom);
    return new Part(alone, alone, false);
  }

  private Part join(Part left, Part right) {
    link(left, right);
    return new Part(
        left.mayBeEmpty ? union(left.first, right.first) : left.first,
        right.mayBeEmpty ? union(left.last, right.last) : right.last,
        left.mayBeEmpty && right.mayBeEmpty);
  }

  private void link(Part earlier, Part later) {
    later.first.stream().forEach(atom -> predecessors.get(atom).or(earlier.last));
  }

  private boolean accept(String token) {
    boolean found = source.startsWith(token, position);
    position += found ? token.length() : 0;
    return found;
  }

  private Optional<Matcher> accept(Pattern token) {
    Matcher matcher = token.matcher(source).region(position, source.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    position = matcher.end();
    return Optional.of(matcher);
  }
}
