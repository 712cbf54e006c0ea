package dev.skep.cli;

/// What goes to standard error.
record Messages(boolean silent, boolean verbose) {
  void echo(String statement) {
    if (verbose) {
      System.err.println(statement);
    }
  }

  void inform(String message) {
    if (!silent) {
      System.err.println(message);
    }
  }

  void warn(String message) {
    System.err.println("WARNING: " + message);
  }

  void fail(String message) {
    System.err.println(message);
  }
}
