package dev.skep.functions.window;

import dev.skep.columns.type.Primitive;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Window;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import java.util.List;

/// The functions that work only over a window.
public final class WindowFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Windows";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Window(
            Help.of("row_number", "row_number()", "The row's place in its partition, from 1."),
            call -> Ranking.bind(call, Primitive.INT, Ranking::rowNumber)),
        new Window(
            Help.of(
                "rank",
                "rank()",
                "One more than the number of rows that sort before this one, so ties leave gaps."),
            call -> Ranking.bind(call, Primitive.INT, Ranking::rank)),
        new Window(
            Help.of("dense_rank", "dense_rank()", "Like `rank`, with no gaps after ties."),
            call -> Ranking.bind(call, Primitive.INT, Ranking::denseRank)),
        new Window(
            Help.of(
                "percent_rank",
                "percent_rank()",
                "The share of the partition's other rows that sort before this one."),
            call -> Ranking.bind(call, Primitive.DOUBLE, Ranking::percentRank)),
        new Window(
            Help.of(
                "cume_dist",
                "cume_dist()",
                "The share of the partition's rows that sort before this one or tie with it."),
            call -> Ranking.bind(call, Primitive.DOUBLE, Ranking::cumulativeShare)),
        new Window(
            Help.of(
                "ntile",
                "ntile(n)",
                "The row's group, from 1, when the partition is cut into `n` groups as even as can be, the larger ones first."),
            Ranking::bindTiles),
        new Window(
            Help.of(
                "lag",
                "lag(value[, distance[, fallback]])",
                "The value `distance` rows earlier in the partition, 1 by default. Where there is no such row it is `fallback`, or NULL."),
            call -> Navigation.bindNeighbour(call, -1)),
        new Window(
            Help.of(
                "lead",
                "lead(value[, distance[, fallback]])",
                "The value `distance` rows later in the partition, 1 by default. Where there is no such row it is `fallback`, or NULL."),
            call -> Navigation.bindNeighbour(call, 1)),
        new Window(
            Help.of(
                "first_value",
                "first_value(value[, skip_nulls])",
                "The value in the frame's first row. With `skip_nulls` or IGNORE NULLS, the first that is not NULL."),
            call -> Navigation.bindEdge(call, false)),
        new Window(
            Help.of(
                "last_value",
                "last_value(value[, skip_nulls])",
                "The value in the frame's last row. With `skip_nulls` or IGNORE NULLS, the last that is not NULL."),
            call -> Navigation.bindEdge(call, true)),
        new Window(
            Help.of(
                "nth_value",
                "nth_value(value, n)",
                "The value in row `n` of the frame, from 1, or NULL if the frame is shorter."),
            Navigation::bindNth));
  }
}
