package dev.skep.functions.regexp;

import dev.skep.columns.vector.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// A deterministic automaton that reads a text once, from its end, and tells where a match may
/// start. A backtracking search spends most of its time on starts that come to nothing.
final class StartFinder {
  private static final int SYMBOLS = 256;
  private static final int MOST_STATES = 255;

  /// A state is the offset of its row here.
  private final char[] transitions;

  private final boolean[] isStart;
  private final boolean isExact;

  private StartFinder(char[] transitions, boolean[] isStart, boolean isExact) {
    this.transitions = transitions;
    this.isStart = isStart;
    this.isExact = isExact;
  }

  /// Empty if the expression has no [Outline], may match nothing, or needs too many states.
  static Optional<StartFinder> of(String expression) {
    return Outline.of(expression)
        .filter(outline -> !outline.whole().mayBeEmpty())
        .flatMap(StartFinder::build);
  }

  /// Whether every start that it finds in ASCII text is that of a match.
  boolean isExact() {
    return isExact;
  }

  boolean hasStart(Bytes text) {
    byte[] data = text.data();
    int state = 0;
    for (int position = text.end() - 1; position >= text.start(); position--) {
      state = transitions[state + (data[position] & 0xFF)];
      if (isStart[state >>> Byte.SIZE]) {
        return true;
      }
    }
    return false;
  }

  /// Marks, by offset in the text, where a match may start, and tells whether one may anywhere.
  boolean markStarts(Bytes text, boolean[] marks) {
    int state = 0;
    boolean any = false;
    for (int offset = text.length() - 1; offset >= 0; offset--) {
      state = transitions[state + (text.at(offset) & 0xFF)];
      boolean mark = isStart[state >>> Byte.SIZE];
      marks[offset] = mark;
      any |= mark;
    }
    return any;
  }

  /// Each state is the set of atoms that may have taken the character just read.
  private static Optional<StartFinder> build(Outline outline) {
    List<BitSet> states = new ArrayList<>(List.of(new BitSet()));
    Map<BitSet, Integer> numbers = new HashMap<>(Map.of(new BitSet(), 0));
    char[] transitions = new char[MOST_STATES * SYMBOLS];
    boolean[] isStart = new boolean[SYMBOLS];
    for (int number = 0; number < states.size(); number++) {
      BitSet state = states.get(number);
      isStart[number] = state.intersects(outline.whole().first());
      BitSet reachable =
          state.stream()
              .mapToObj(outline::predecessors)
              .reduce(outline.whole().last(), Outline::union);
      int row = number * SYMBOLS;
      for (int symbol = 0; symbol <= Outline.OTHER; symbol++) {
        BitSet next = (BitSet) reachable.clone();
        next.and(outline.takers(symbol));
        if (symbol == Outline.OTHER) {
          // Such a byte may be a character or only part of one.
          next.or(state);
        }
        int target = numbers.computeIfAbsent(next, _ -> states.size());
        if (target == MOST_STATES) {
          return Optional.empty();
        }
        if (target == states.size()) {
          states.add(next);
        }
        int end = symbol == Outline.OTHER ? SYMBOLS : symbol + 1;
        Arrays.fill(transitions, row + symbol, row + end, (char) (target * SYMBOLS));
      }
    }
    return Optional.of(
        new StartFinder(
            Arrays.copyOf(transitions, states.size() * SYMBOLS), isStart, outline.isExact()));
  }
}
