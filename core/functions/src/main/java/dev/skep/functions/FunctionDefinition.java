package dev.skep.functions;

import java.util.function.Function;

/// A built-in function: its names, help text, typing rule and body, in one place.
///
/// A binder checks a call, throwing [CallSite#wrong] if it is bad, and says which types the
/// arguments must be cast to. The planner binds a call as the user wrote it and adds those casts;
/// the engine binds it again as planned, when more arguments may have become constant. So binding
/// again with the parameter types must give the same types.
public sealed interface FunctionDefinition {
  Help help();

  /// @param deterministic false if two calls with equal arguments in one statement may differ, or
  ///   if a call must not be moved, merged or made early
  record Scalar(Help help, boolean deterministic, Function<CallSite, BoundScalar> binder)
      implements FunctionDefinition {
    public Scalar(Help help, Function<CallSite, BoundScalar> binder) {
      this(help, true, binder);
    }
  }

  /// Usable with GROUP BY and over a window.
  record Aggregate(Help help, Function<CallSite, BoundAggregate> binder)
      implements FunctionDefinition {}

  /// Usable only over a window.
  record Window(Help help, Function<CallSite, BoundWindow> binder) implements FunctionDefinition {}

  /// Makes any number of rows from one.
  record Table(Help help, Function<CallSite, BoundTable> binder) implements FunctionDefinition {}

  /// A name that the planner turns into an expression of its own, such as `if` and `coalesce`.
  record Syntax(Help help) implements FunctionDefinition {}
}
