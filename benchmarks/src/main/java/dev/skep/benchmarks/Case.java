package dev.skep.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// One question, as each engine is asked it.
///
/// @param label the HiveQL as the list of cases has it
/// @param sameAnswer false if DuckDB's functions are only like Skep's
record Case(String label, String skep, String duckdb, boolean sameAnswer) {
  /// The lists of cases, each with the tables that it reads.
  static final Map<String, List<String>> LISTS =
      Map.of(
          "functions",
          List.of("samples"),
          "further",
          List.of("requests", "members", "articles", "readings", "baskets", "crumbs"));

  /// The cases of a list, by family.
  static Map<String, List<Case>> families(String list) throws IOException {
    Map<String, List<Case>> families = new LinkedHashMap<>();
    List<Case> family = new ArrayList<>();
    for (String line : Samples.resource(list + ".txt").lines().toList()) {
      if (line.startsWith("[")) {
        family = new ArrayList<>();
        families.put(line.substring(1, line.length() - 1), family);
      } else if (!line.isBlank() && !line.startsWith("#")) {
        String[] forms = line.split(" [=~]> ", 2);
        family.add(
            new Case(
                forms[0], query(forms[0]), query(forms[forms.length - 1]), !line.contains(" ~> ")));
      }
    }
    return families;
  }

  private static String query(String form) {
    return form.startsWith("SELECT ") ? form : "SELECT max(" + form + ") FROM samples";
  }
}
