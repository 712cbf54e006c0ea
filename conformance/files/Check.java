import java.util.List;

/// One comparison, which fails by throwing.
record Check(String name, Body body) {
  interface Body {
    void run() throws Exception;
  }

  /// Runs the checks, prints each failure and their count, and tells whether all passed.
  static boolean report(String title, List<Check> checks) {
    int passed = 0;
    for (Check check : checks) {
      try {
        check.body().run();
        passed++;
      } catch (Exception | AssertionError failure) {
        System.out.println("FAIL " + check.name() + ": " + failure);
      }
    }
    System.out.printf("%s: %d of %d%n", title, passed, checks.size());
    return passed == checks.size() && passed > 0;
  }

  static void sameLines(List<String> expected, List<String> actual) {
    for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
      String wanted = i < expected.size() ? expected.get(i) : "no row";
      String got = i < actual.size() ? actual.get(i) : "no row";
      if (!wanted.equals(got)) {
        throw new AssertionError("row %d%n  expected %s%n  but got  %s".formatted(i, wanted, got));
      }
    }
  }
}
