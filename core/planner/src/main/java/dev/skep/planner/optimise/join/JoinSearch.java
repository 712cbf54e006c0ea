package dev.skep.planner.optimise.join;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.type.Layout;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.optimise.join.JoinGraph.Condition;
import dev.skep.planner.optimise.join.JoinGraph.Equality;
import dev.skep.planner.optimise.join.JoinGraph.Relation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the cheapest order of a graph's joins. All orders of a few relations are compared by
/// dynamic programming; a larger graph is first shrunk by making its most promising joins.
final class JoinSearch {
  private static final int EXHAUSTIVE_PARTS = 10;

  private static final double BUILD_COST = 2;
  private static final double BUILD_COST_PER_COLUMN = 0.5;
  private static final double STRING_WIDTH = 3;

  /// Low because most probe rows without a match are dropped by a join filter in their scan.
  private static final double PROBE_COST = 0.3;

  /// A table of more rows than this misses the processor's cache, which doubles a match's cost.
  private static final double CACHED_ROWS = 200_000;

  private final JoinGraph graph;
  private final JoinSizes sizes;

  JoinSearch(JoinGraph graph, JoinSizes sizes) {
    this.graph = graph;
    this.sizes = sizes;
  }

  JoinTree best() {
    List<JoinTree> parts = new ArrayList<>();
    for (int i = 0; i < graph.relations().size(); i++) {
      double width =
          graph.relations().get(i).plan().output().stream()
              .mapToDouble(column -> column.type().layout() == Layout.LONG ? 1 : STRING_WIDTH)
              .sum();
      parts.add(new JoinTree(1L << i, sizes.inputRows(i), width, 0, null, null));
    }
    while (parts.size() > EXHAUSTIVE_PARTS) {
      JoinTree joined = mostPromising(parts, false);
      JoinTree chosen = joined != null ? joined : requireNonNull(mostPromising(parts, true));
      parts.removeIf(part -> JoinGraph.covers(chosen.relations(), part.relations()));
      parts.add(chosen);
    }
    JoinTree connected = exhaustive(parts, false);
    return connected != null ? connected : requireNonNull(exhaustive(parts, true));
  }

  /// The join that leaves the smallest share of its larger input, then the one of the fewest rows.
  private @Nullable JoinTree mostPromising(List<JoinTree> parts, boolean allowsProducts) {
    JoinTree best = null;
    double bestRank = Double.POSITIVE_INFINITY;
    for (JoinTree left : parts) {
      for (JoinTree right : parts) {
        JoinTree joined = left == right ? null : join(left, right, allowsProducts);
        if (joined != null) {
          double growth = joined.rows() / Math.max(left.rows(), right.rows());
          double rank = (joined.cost() - left.cost() - right.cost()) * growth * growth * growth;
          if (best == null || rank < bestRank) {
            best = joined;
            bestRank = rank;
          }
        }
      }
    }
    return best;
  }

  private @Nullable JoinTree exhaustive(List<JoinTree> parts, boolean allowsProducts) {
    @Nullable JoinTree[] best = new JoinTree[1 << parts.size()];
    for (int i = 0; i < parts.size(); i++) {
      best[1 << i] = parts.get(i);
    }
    for (int set = 1; set < best.length; set++) {
      JoinTree cheapest = best[set];
      for (int subset = (set - 1) & set; subset > 0; subset = (subset - 1) & set) {
        JoinTree left = best[set ^ subset];
        JoinTree right = best[subset];
        if (left == null
            || right == null
            || (cheapest != null && left.cost() + right.cost() >= cheapest.cost())) {
          continue;
        }
        JoinTree joined = join(left, right, allowsProducts);
        if (joined != null && (cheapest == null || joined.cost() <= cheapest.cost())) {
          cheapest = joined;
        }
      }
      best[set] = cheapest;
    }
    return best[best.length - 1];
  }

  /// Null if the two cannot be joined this way round.
  private @Nullable JoinTree join(JoinTree left, JoinTree right, boolean allowsProducts) {
    if (attachment(left) != null) {
      return null;
    }
    long both = left.relations() | right.relations();
    Join attachment = attachment(right);
    Link link = attachment == null ? link(left.relations(), right.relations()) : Link.KEY;
    if (!JoinGraph.covers(left.relations(), attachment == null ? 0 : relation(right).needs())
        || (link == Link.NONE && !allowsProducts)) {
      return null;
    }
    double rows = sizes.rows(both);
    double width = left.width() + right.width();
    double cost =
        link == Link.KEY
            ? hashCost(left, right, rows)
            : left.rows() * right.rows() + buildCost(right);
    if (attachment != null) {
      JoinKind kind = attachment.kind();
      boolean maySwap = kind != JoinKind.MARK;
      cost = maySwap && left.rows() < right.rows() ? hashCost(right, left, rows) : cost;
      width = kind == JoinKind.LEFT ? width : left.width();
    }
    return new JoinTree(both, rows, width, left.cost() + right.cost() + cost, left, right);
  }

  private static double hashCost(JoinTree probe, JoinTree build, double rows) {
    double matchCost = 1 + Math.min(1, build.rows() / CACHED_ROWS);
    return buildCost(build) + probe.rows() * PROBE_COST + rows * matchCost;
  }

  private static double buildCost(JoinTree build) {
    return build.rows() * (BUILD_COST + BUILD_COST_PER_COLUMN * build.width());
  }

  private @Nullable Join attachment(JoinTree tree) {
    return tree.left() == null ? relation(tree).attachment() : null;
  }

  private Relation relation(JoinTree single) {
    return graph.relations().get(single.firstRelation());
  }

  private enum Link {
    NONE,
    CONDITION,
    KEY
  }

  private Link link(long left, long right) {
    for (Equality equality : graph.equalities()) {
      if ((equality.relations() & left) != 0 && (equality.relations() & right) != 0) {
        return Link.KEY;
      }
    }
    Link link = Link.NONE;
    for (Condition condition : graph.conditions()) {
      if (condition.joins(left, right)) {
        if (condition.isKey()) {
          return Link.KEY;
        }
        link = Link.CONDITION;
      }
    }
    return link;
  }
}
