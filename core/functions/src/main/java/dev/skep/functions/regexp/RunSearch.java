package dev.skep.functions.regexp;

import dev.skep.columns.error.StopSignal;
import dev.skep.columns.vector.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The search, in ASCII text, for an expression that never gains by backtracking: a row of atoms,
/// such as `id=(\d+)`, in which one that repeats takes no character that could come after it.
final class RunSearch implements Search {
  private static final int CHECK_MASK = 0xFFF;

  private final Run[] runs;
  private final int[] groupStarts;
  private final int[] groupEnds;

  /// Where each run of the current match begins, and where the last ends.
  private final int[] positions;

  private final Bytes text = new Bytes();
  private int failures;

  /// @param takes for each ASCII character
  private record Run(boolean[] takes, int least, int most) {
    boolean overlaps(Run other) {
      return IntStream.range(0, takes.length).anyMatch(unit -> takes[unit] && other.takes[unit]);
    }
  }

  private RunSearch(List<Run> runs, int[] groupStarts, int[] groupEnds) {
    this.runs = runs.toArray(Run[]::new);
    this.groupStarts = groupStarts;
    this.groupEnds = groupEnds;
    positions = new int[runs.size() + 1];
  }

  /// Empty unless the expression is of that kind and its first atom must take a character.
  ///
  /// @param source a valid expression with so many groups
  static Optional<RunSearch> of(String source, int groups) {
    List<Run> runs = new ArrayList<>();
    int[] starts = new int[groups + 1];
    int[] ends = new int[groups + 1];
    Deque<Integer> open = new ArrayDeque<>();
    int lastGroup = 0;
    Tokens tokens = new Tokens(source);
    while (!tokens.atEnd()) {
      if (tokens.accept(Tokens.GROUP).orElse(null) instanceof Matcher opening) {
        // One that captures nothing passes for the whole match, whose bounds are set last.
        int group = opening.group().equals("(?:") ? 0 : ++lastGroup;
        open.push(group);
        starts[group] = runs.size();
      } else if (tokens.accept(")")) {
        ends[open.pop()] = runs.size();
      } else if (run(tokens) instanceof Run run) {
        runs.add(run);
      } else {
        return Optional.empty();
      }
    }
    starts[0] = 0;
    ends[0] = runs.size();
    return runs.isEmpty() || runs.getFirst().least == 0 || mayBacktrack(runs)
        ? Optional.empty()
        : Optional.of(new RunSearch(runs, starts, ends));
  }

  /// Present if the expression is one class, perhaps with a plus, and the text is short enough.
  Optional<ClassReplacer> replacer(Bytes replacement) {
    Run run = runs[0];
    boolean takesRuns = run.most == Tokens.UNBOUNDED;
    return runs.length == 1
            && run.least == 1
            && (takesRuns || run.most == 1)
            && replacement.length() <= 1
        ? Optional.of(new ClassReplacer(run.takes, takesRuns, replacement))
        : Optional.empty();
  }

  @Override
  public void reset(Bytes value) {
    text.set(value.data(), value.start(), value.length());
    positions[runs.length] = value.start();
  }

  @Override
  public boolean find() {
    byte[] data = text.data();
    int end = text.end();
    boolean[] takes = runs[0].takes;
    for (int start = positions[runs.length]; start < end; start++) {
      if (takes[data[start]]) {
        if (matchesAt(data, start, end)) {
          return true;
        }
        if (runs[0].most == Tokens.UNBOUNDED) {
          // A later start within the first run would end it at the same place.
          start = positions[1];
        }
        if ((++failures & CHECK_MASK) == 0) {
          StopSignal.check();
        }
      }
    }
    positions[runs.length] = end;
    return false;
  }

  @Override
  public int start(int group) {
    return positions[groupStarts[group]];
  }

  @Override
  public int end(int group) {
    return positions[groupEnds[group]];
  }

  private boolean matchesAt(byte[] data, int start, int end) {
    int position = start;
    positions[0] = start;
    for (int i = 0; i < runs.length; i++) {
      Run run = runs[i];
      boolean[] takes = run.takes;
      int first = position;
      int limit = first + Math.min(run.most, end - first);
      while (position < limit && takes[data[position]]) {
        position++;
      }
      positions[i + 1] = position;
      if (position - first < run.least) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Run run(Tokens tokens) {
    return tokens
        .accept(Tokens.ASCII_ATOM)
        .or(() -> tokens.accept(Tokens.OTHER_ATOM))
        .map(
            atom -> {
              Tokens.Count count = tokens.count().orElse(new Tokens.Count(1, 1));
              return new Run(Tokens.takenBy(atom.group()), count.least(), count.most());
            })
        .orElse(null);
  }

  private static boolean mayBacktrack(List<Run> runs) {
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      for (int next = i + 1; run.least < run.most && next < runs.size(); next++) {
        if (run.overlaps(runs.get(next))) {
          return true;
        }
        if (runs.get(next).least > 0) {
          break;
        }
      }
    }
    return false;
  }
}
