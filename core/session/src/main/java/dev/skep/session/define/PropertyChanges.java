package dev.skep.session.define;

import dev.skep.columns.error.Suggestions;
import dev.skep.hiveql.tree.ConstraintDefinition;
import dev.skep.hiveql.tree.TableChange;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Table;
import dev.skep.session.catalog.Guards;
import dev.skep.session.catalog.Stamps;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/// The changes of an ALTER to properties and constraints.
record PropertyChanges(Alteration alteration) {
  private static final Set<String> SETTABLE_STATISTICS = Set.of(Stamps.ROWS, Stamps.RAW_BYTES);

  void set(Map<String, String> added) {
    Map<String, String> properties = new HashMap<>();
    added.forEach(
        (key, value) -> {
          if (SETTABLE_STATISTICS.contains(key) && !value.matches("-?\\d{1,18}")) {
            throw Guards.invalid("The value of %s must be a whole number, not '%s'", key, value);
          }
          properties.put(key.equalsIgnoreCase(Table.EXTERNAL) ? Table.EXTERNAL : key, value);
        });
    // Statistics that a user sets are only a claim.
    List<String> stale =
        Collections.disjoint(added.keySet(), SETTABLE_STATISTICS)
            ? List.of()
            : List.of(Stamps.ACCURATE);
    alteration.changeProperties(old -> Parameters.with(Parameters.without(old, stale), properties));
  }

  void unset(TableChange.UnsetProperties unset) {

    alteration.changeProperties(
        old -> {
          for (String key : unset.keys()) {
            if (!unset.ifExists() && !old.containsKey(key)) {
              throw Guards.invalid(
                  "%s has no property '%s'; add IF EXISTS to pass over it",
                  alteration.table().name(), key);
            }
          }
          return Parameters.without(old, unset.keys());
        });
  }

  /// Those of a column are not kept, since plans take them from the files.
  void updateStatistics(TableChange.UpdateStatistics update) {
    String column = update.column();
    if (column != null) {
      Guards.position(alteration.table().storage().columns(), column, alteration.table().name());
      alteration.changeProperties(UnaryOperator.identity());
      alteration.change().warn("Column statistics are not kept: plans take them from the files");
    } else if (SETTABLE_STATISTICS.containsAll(update.values().keySet())) {
      set(update.values());
    } else {
      throw Guards.invalid("UPDATE STATISTICS sets only %s and %s", Stamps.ROWS, Stamps.RAW_BYTES);
    }
  }

  void addConstraint(ConstraintDefinition constraint) {
    alteration.save(
        new Constraints(alteration.change().catalog(), alteration.context())
            .add(alteration.table(), List.of(constraint)));
  }

  void dropConstraint(String name) {
    Table table = alteration.table();
    List<String> names = table.constraints().stream().map(Constraint::name).toList();
    if (!names.contains(name)) {
      throw Guards.invalid(
          "%s has no constraint %s%s", table.name(), name, Suggestions.didYouMean(name, names));
    }
    alteration.save(
        table.withConstraints(
            table.constraints().stream().filter(rule -> !rule.name().equals(name)).toList()));
  }
}
