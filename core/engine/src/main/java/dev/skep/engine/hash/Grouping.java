package dev.skep.engine.hash;

import java.util.Arrays;

/// Rows sorted stably by a small number that each has.
///
/// @param starts the rows that have number `n` are `rows[starts[n]..starts[n + 1])`
public record Grouping(int[] starts, int[] rows) {
  public static Grouping of(int[] numbers, int numberCount) {
    int[] starts = new int[numberCount + 1];
    for (int number : numbers) {
      starts[number]++;
    }
    Arrays.setAll(starts, n -> starts[n] + (n == 0 ? 0 : starts[n - 1]));
    int[] rows = new int[numbers.length];
    for (int row = numbers.length - 1; row >= 0; row--) {
      rows[--starts[numbers[row]]] = row;
    }
    return new Grouping(starts, rows);
  }

  public int[] rowsOf(int number) {
    return Arrays.copyOfRange(rows, starts[number], starts[number + 1]);
  }
}
