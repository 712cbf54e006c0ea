package dev.skep.session.random;

import java.util.List;
import java.util.stream.Collectors;

/// A scalar expression's text.
record Term(String sql, Kind kind) {
  static String list(List<Term> terms) {
    return terms.stream().map(Term::sql).collect(Collectors.joining(", "));
  }
}
