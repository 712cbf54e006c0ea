package dev.skep.engine.expression;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A typed scalar expression with all its casts spelled out. Logical and physical plans share this
/// form.
public sealed interface Expression extends Serializable {
  Literal TRUE = new Literal(Primitive.BOOLEAN, true);
  Literal FALSE = new Literal(Primitive.BOOLEAN, false);

  DataType type();

  /// @param id in a physical plan, a position in the operator's input; in a logical plan, unique in
  ///   the statement
  record Column(int id, DataType type) implements Expression {}

  /// @param value in the classes of `Values`
  record Literal(DataType type, @Nullable Object value) implements Expression {}

  /// A function of the registry by its main name, operators included, with arguments of its
  /// parameter types.
  record Call(String function, List<Expression> arguments, DataType type) implements Expression {}

  record Cast(Expression input, DataType type) implements Expression {}

  /// Terms are not evaluated for rows that earlier ones have decided.
  record And(List<Expression> terms) implements Expression {
    @Override
    public DataType type() {
      return Primitive.BOOLEAN;
    }
  }

  record Or(List<Expression> terms) implements Expression {
    @Override
    public DataType type() {
      return Primitive.BOOLEAN;
    }
  }

  /// Evaluates each result only for the rows that take it. All results have one type.
  record Case(List<When> arms, Expression otherwise) implements Expression {
    @Override
    public DataType type() {
      return otherwise.type();
    }
  }

  record When(Expression condition, Expression result) implements Serializable {}

  /// The first choice that is not NULL. All choices have one type.
  record Coalesce(List<Expression> choices) implements Expression {
    @Override
    public DataType type() {
      return choices.getFirst().type();
    }
  }

  /// SQL's IN over constants of the value's type, by hashing.
  record In(Expression value, List<Literal> candidates) implements Expression {
    @Override
    public DataType type() {
      return Primitive.BOOLEAN;
    }
  }

  record FieldAccess(Expression struct, int field) implements Expression {
    @Override
    public DataType type() {
      return ((StructType) struct.type()).fields().get(field).type();
    }
  }
}
