package dev.skep.functions.regexp;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/// A regular expression as a position automaton: its atoms, each of which takes one character, and
/// which may come before which. Anchors and the like are left out, so it may allow more than the
/// expression does, but never less.
final class Outline {
  /// The symbol, after those of ASCII, that stands for every other character.
  static final int OTHER = Tokens.ASCII_CHARACTERS;

  private static final int MOST_ATOMS = 400;
  private static final int MOST_STEPS = 2000;

  /// A part of the expression: the atoms that it may begin and end with.
  record Part(BitSet first, BitSet last, boolean mayBeEmpty) {
    static final Part EMPTY = new Part(new BitSet(), new BitSet(), true);

    Part or(Part other) {
      return new Part(
          union(first, other.first), union(last, other.last), mayBeEmpty || other.mayBeEmpty);
    }
  }

  private final Tokens tokens;
  private final String flags;
  private final List<BitSet> predecessors = new ArrayList<>();
  private final List<BitSet> takers = Stream.generate(BitSet::new).limit(OTHER + 1).toList();
  private final Part whole;
  private int steps;
  private boolean isExact = true;
  private boolean isUnderstood = true;

  private Outline(String source) {
    tokens = new Tokens(source);
    flags = tokens.accept(Tokens.FLAGS).map(Matcher::group).orElse("");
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
    while (isUnderstood && tokens.accept("|")) {
      part = part.or(sequence());
    }
    return part;
  }

  private Part sequence() {
    Part part = Part.EMPTY;
    while (isUnderstood && !tokens.atEnd() && !tokens.isAt("|") && !tokens.isAt(")")) {
      part = join(part, repetition());
    }
    return part;
  }

  /// A counted repetition is written out, by reading what it repeats again.
  private Part repetition() {
    int start = tokens.position();
    Part copy = primary();
    Tokens.Count count = tokens.count().orElse(null);
    if (count == null) {
      return copy;
    }
    isExact &= tokens.accept("?") || !tokens.accept("+");
    int end = tokens.position();
    int least = count.least();
    boolean isOpen = count.most() == Tokens.UNBOUNDED;
    int copies = isOpen ? Math.max(least, 1) : count.most();
    Part part = Part.EMPTY;
    for (int i = 0; i < copies && isUnderstood; i++) {
      if (i > 0) {
        tokens.moveTo(start);
        copy = primary();
      }
      if (isOpen && i == copies - 1) {
        link(copy, copy);
      }
      part = join(part, i < least ? copy : copy.or(Part.EMPTY));
    }
    tokens.moveTo(end);
    return part;
  }

  private Part primary() {
    isUnderstood &= ++steps <= MOST_STEPS && predecessors.size() < MOST_ATOMS;
    if (tokens.accept(Tokens.GROUP).isPresent()) {
      Part group = alternatives();
      isUnderstood &= tokens.accept(")");
      // Java stops repeating a group once it has matched nothing.
      isExact &= !group.mayBeEmpty;
      return group;
    }
    if (tokens.accept(Tokens.ANCHOR).isPresent()) {
      isExact = false;
      return Part.EMPTY;
    }
    Optional<Part> atom =
        tokens
            .accept(Tokens.ASCII_ATOM)
            .map(text -> atom(text.group(), false))
            .or(() -> tokens.accept(Tokens.OTHER_ATOM).map(text -> atom(text.group(), true)));
    isUnderstood &= atom.isPresent();
    return atom.orElse(Part.EMPTY);
  }

  private Part atom(String text, boolean takesOthers) {
    int atom = predecessors.size();
    predecessors.add(new BitSet());
    boolean[] taken = Tokens.takenBy(flags + text);
    for (int symbol = 0; symbol < OTHER; symbol++) {
      takers.get(symbol).set(atom, taken[symbol]);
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
}
