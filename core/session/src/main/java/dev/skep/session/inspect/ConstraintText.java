package dev.skep.session.inspect;

import static java.util.Objects.requireNonNull;

import dev.skep.metastore.Constraint;
import dev.skep.metastore.Constraint.Kind;
import dev.skep.metastore.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/// A table's constraints as DESCRIBE FORMATTED and DESCRIBE EXTENDED lay them out, kind by kind.
final class ConstraintText {
  private ConstraintText() {}

  static void addFormatted(Table table, Description out) {
    if (!table.constraints().isEmpty()) {
      out.heading("Constraints");
    }
    byKind(table)
        .forEach(
            (kind, constraints) -> {
              out.heading(title(kind));
              out.fact("Table", table.name());
              constraints.forEach(constraint -> addFormatted(constraint, out));
            });
  }

  static void addExtended(Table table, Description out) {
    boolean first = true;
    for (Map.Entry<Kind, List<Constraint>> group : byKind(table).entrySet()) {
      String text =
          title(group.getKey()) + " for " + table.name() + ":" + summary(group.getValue());
      out.row(first ? "Constraints" : text, first ? text : null, null);
      first = false;
    }
  }

  private static void addFormatted(Constraint constraint, Description out) {
    out.fact("Constraint Name", constraint.name());
    if (constraint.kind() == Kind.PRIMARY_KEY || constraint.kind() == Kind.NOT_NULL) {
      constraint.columns().forEach(column -> out.fact("Column Name", column));
    } else {
      facts(constraint).forEach(out::facts);
    }
    if (constraint.kind() != Kind.PRIMARY_KEY) {
      out.blank();
    }
  }

  private static String summary(List<Constraint> constraints) {
    Constraint first = constraints.getFirst();
    if (first.kind() == Kind.PRIMARY_KEY) {
      return "[" + String.join(",", first.columns()) + "], Constraint Name: " + first.name();
    }
    return constraints.stream()
        .map(each -> " {Constraint Name: " + each.name() + ", " + columnSummary(each) + "}")
        .collect(Collectors.joining(",", "[", "]"));
  }

  private static String columnSummary(Constraint constraint) {
    String wrapped = constraint.kind() == Kind.NOT_NULL ? "%s" : "(%s)";
    return facts(constraint).stream()
        .map(
            facts ->
                facts.entrySet().stream()
                    .map(
                        fact ->
                            fact.getKey().replace("Check Value", "Check Expression ")
                                + ": "
                                + fact.getValue())
                    .collect(Collectors.joining(", ")))
        .map(wrapped::formatted)
        .collect(Collectors.joining(", "));
  }

  /// For each column, what is said of it, by label. A check of the whole table has one such entry.
  private static List<Map<String, String>> facts(Constraint constraint) {
    List<String> columns = constraint.columns().isEmpty() ? List.of("null") : constraint.columns();
    List<Map<String, String>> all = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Map<String, String> facts = new LinkedHashMap<>();
      Constraint.Reference parent = constraint.reference();
      if (parent != null) {
        facts.put("Parent Column Name", parent.table() + "." + parent.columns().get(i));
      }
      facts.put("Column Name", columns.get(i));
      switch (constraint.kind()) {
        case FOREIGN_KEY, UNIQUE -> facts.put("Key Sequence", Integer.toString(i + 1));
        case DEFAULT -> facts.put("Default Value", requireNonNull(constraint.expression()));
        case CHECK -> facts.put("Check Value", requireNonNull(constraint.expression()));
        case PRIMARY_KEY, NOT_NULL -> {}
      }
      all.add(facts);
    }
    return all;
  }

  private static Map<Kind, List<Constraint>> byKind(Table table) {
    return table.constraints().stream()
        .collect(Collectors.groupingBy(Constraint::kind, TreeMap::new, Collectors.toList()));
  }

  private static String title(Kind kind) {
    return switch (kind) {
      case PRIMARY_KEY -> "Primary Key";
      case FOREIGN_KEY -> "Foreign Keys";
      case UNIQUE -> "Unique Constraints";
      case NOT_NULL -> "Not Null Constraints";
      case DEFAULT -> "Default Constraints";
      case CHECK -> "Check Constraints";
    };
  }
}
