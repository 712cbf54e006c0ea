package dev.skep.planner.optimise.join;

import dev.skep.engine.expression.Expression;
import dev.skep.planner.estimate.ColumnEstimate;
import dev.skep.planner.estimate.Estimate;
import dev.skep.planner.estimate.Estimator;
import dev.skep.planner.estimate.KeyPair;
import dev.skep.planner.estimate.Selectivity;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.optimise.join.JoinGraph.Condition;
import dev.skep.planner.optimise.join.JoinGraph.Equality;
import dev.skep.planner.optimise.join.JoinGraph.Relation;
import dev.skep.planner.optimise.join.JoinGraph.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// How many rows each set of a graph's relations yields, in whatever order it is joined.
final class JoinSizes {
  private final JoinGraph graph;
  private final List<Estimate> inputs;

  /// The logarithm of each relation's rows or, for an attached one, of what its join does to the
  /// number of rows. Logarithms keep the product of sixty tables finite.
  private final double[] factors;

  private final double[] conditionFactors;
  private final Map<Long, Double> logarithms = new HashMap<>(Map.of(0L, 0.0));

  JoinSizes(JoinGraph graph, Estimator estimator) {
    this.graph = graph;
    inputs = Plans.map(graph.relations(), relation -> estimator.of(relation.plan()));
    factors = graph.relations().stream().mapToDouble(each -> factor(each, estimator)).toArray();
    conditionFactors =
        graph.conditions().stream()
            .mapToDouble(each -> Math.log(Selectivity.of(List.of(each.test()), this::values)))
            .toArray();
  }

  /// The rows of a relation by itself.
  double inputRows(int relation) {
    return inputs.get(relation).rows();
  }

  double rows(long set) {
    return Estimate.bounded(Math.exp(logarithm(set)));
  }

  private static double factor(Relation relation, Estimator estimator) {
    Join join = relation.attachment();
    return Math.log(
        join == null
            ? estimator.rows(relation.plan())
            : estimator.rows(join) / estimator.rows(join.left()));
  }

  private ColumnEstimate values(Expression value) {
    long set = graph.relationsOf(value);
    int relation = Long.numberOfTrailingZeros(set);
    if (set == 0) {
      return inputs.getFirst().of(value);
    }
    Join attachment = graph.relations().get(relation).attachment();
    if (Long.bitCount(set) > 1 || (attachment != null && attachment.mark() != null)) {
      return ColumnEstimate.unknown(inputRows(relation), inputRows(relation));
    }
    ColumnEstimate values = inputs.get(relation).of(value);
    return attachment == null ? values : values.withNullShare(0.5);
  }

  /// Adds the set's last relation to the others.
  private double logarithm(long set) {
    Double known = logarithms.get(set);
    if (known != null) {
      return known;
    }
    long last = Long.highestOneBit(set);
    int relation = Long.numberOfTrailingZeros(last);
    double logarithm =
        logarithm(set ^ last)
            + factors[relation]
            + Math.log(KeyPair.selectivity(keys(set ^ last, relation)));
    for (int i = 0; i < conditionFactors.length; i++) {
      Condition condition = graph.conditions().get(i);
      if ((condition.relations() & last) != 0 && JoinGraph.covers(set, condition.relations())) {
        logarithm += conditionFactors[i];
      }
    }
    logarithms.put(set, logarithm);
    return logarithm;
  }

  /// Among equal terms, those of the relation that shares most keys are taken, so that a key of
  /// several columns is seen as one; then those with the fewest values, which have decided.
  private List<KeyPair> keys(long others, int relation) {
    List<KeyPair> keys = new ArrayList<>();
    for (Equality equality : graph.equalities()) {
      if ((equality.relations() >>> relation & 1) == 0 || (equality.relations() & others) == 0) {
        continue;
      }
      Term own = equality.terms().getFirst();
      List<Term> partners = new ArrayList<>();
      for (Term term : equality.terms()) {
        if (term.relation() == relation) {
          own = term;
        } else if ((others >>> term.relation() & 1) != 0) {
          partners.add(term);
        }
      }
      Term partner =
          Collections.min(
              partners,
              Comparator.comparingInt((Term term) -> -sharedKeys(relation, term.relation()))
                  .thenComparingDouble(term -> values(term).distinct()));
      keys.add(new KeyPair(values(partner), values(own)));
    }
    return keys;
  }

  private ColumnEstimate values(Term term) {
    return inputs.get(term.relation()).of(term.value());
  }

  private int sharedKeys(int first, int second) {
    int count = 0;
    for (Equality equality : graph.equalities()) {
      count += JoinGraph.covers(equality.relations(), 1L << first | 1L << second) ? 1 : 0;
    }
    return count;
  }
}
