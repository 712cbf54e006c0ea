package dev.skep.hiveql.tree;

import dev.skep.columns.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression as it was written. Terms compare by structure: see [Position].
///
/// Operators and special forms are [Call]s:
///
/// - `a + b`, and `- * / % div & ^ = <> < <= > >= <=>` and bitwise or: the symbol; `==` is `=`,
///   `!=` is `<>`
/// - `-a`, `+a`, `~a`, `NOT a`: `negative`, `positive`, `~`, `not`
/// - chains of AND, of OR, of the concatenation operator: one flat `and`, `or`, `concat`
/// - `a IS [NOT] NULL`, `UNKNOWN`, `TRUE`, `FALSE`: `isnull`, `isnotnull`, `istrue`, `isnottrue` …
/// - `a IS NOT DISTINCT FROM b`: `<=>(a, b)`
/// - `a BETWEEN b AND c`, `a IN (b, c)`: `between(a, b, c)`, `in(a, b, c)`
/// - `LIKE`, `RLIKE`, `REGEXP`, `a LIKE ANY (b, c)`, `LIKE ALL`: `like`, `rlike`, `likeany(a, b,
///   c)`, `likeall`
/// - `NOT LIKE`, `NOT IN`, `NOT BETWEEN`, `IS DISTINCT FROM`: `not` around the positive form
/// - `a[i]`, `(a, b)`: `index(a, i)`, `struct(a, b)`
/// - `EXTRACT(year FROM a)`, `FLOOR(a TO day)`: `year(a)`, `floor_day(a)`
/// - `TRIM(LEADING c FROM a)`, `SUBSTRING(a FROM i FOR n)`: `ltrim(a, c)`, `substr(a, i, n)`
/// - `CURRENT_DATE`, `CURRENT_TIMESTAMP`: calls without arguments
///
/// Chains of other binary operators lean left and may be thousands of levels deep (see
/// `docs/limits.md`), so a recursive walk needs a thread with a large stack.
public sealed interface Term {
  /// @param value null for NULL, else a Boolean, a Long (every integral type), a Double (FLOAT
  ///   too), a BigDecimal at the type's scale, or a String. As in Hive, a number has no sign: `-1`
  ///   is `negative(1)`
  record Literal(DataType type, @Nullable Object value) implements Term {}

  /// `DATE '…'`, `TIMESTAMP '…'` or `TIMESTAMPLOCALTZ '…'`. The text is not yet checked.
  record TypedLiteral(DataType type, String text, Position position) implements Term {}

  /// `INTERVAL '1-2' YEAR TO MONTH`, `INTERVAL 3 DAY`, `INTERVAL (x) DAY`, `3 DAYS` and the like.
  record Interval(Term amount, IntervalUnit unit, Position position) implements Term {}

  enum IntervalUnit {
    YEAR_TO_MONTH,
    DAY_TO_SECOND,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND
  }

  /// A dotted name: `column`, `table.column`, `column.field`, `database.table.column.field` …
  /// Virtual columns, `GROUPING__ID` and the `DEFAULT` of an INSERT arrive as such names too.
  record Name(List<Identifier> parts) implements Term {}

  /// A field of a value that is not a plain name: `f(x).field`, `a[0].field`.
  record Member(Term value, Identifier field) implements Term {}

  /// `*` or `table.*`, as a select item or an argument: `count(*)`.
  record Star(List<Identifier> qualifier, Position position) implements Term {}

  /// @param function `database.function` is one identifier with a dot in it
  /// @param withinGroup the keys of `WITHIN GROUP (ORDER BY …)`
  record Call(
      Identifier function, List<Term> arguments, boolean distinct, List<SortItem> withinGroup)
      implements Term {
    public Call(Identifier function, List<Term> arguments) {
      this(function, arguments, false, List.of());
    }
  }

  /// `call OVER window`
  record Over(Call call, boolean ignoreNulls, Window window) implements Term {}

  /// @param format the pattern of `CAST(value AS type FORMAT 'pattern')`
  record Cast(Term value, DataType type, @Nullable String format, Position position)
      implements Term {}

  /// With an operand, each arm's `when` is compared with it; without, `when` is a condition.
  record Case(@Nullable Term operand, List<Arm> arms, @Nullable Term otherwise, Position position)
      implements Term {}

  record Arm(Term when, Term then) {}

  record ScalarSubquery(Query query, Position position) implements Term {}

  record Exists(Query query, Position position) implements Term {}

  /// `value IN (SELECT …)`. In `(a, b) IN (SELECT …)` the value is a call of `struct`.
  record InSubquery(Term value, Query query, Position position) implements Term {}

  /// `value < ALL (SELECT …)`, or with `all` false, `ANY` or `SOME`.
  ///
  /// @param operator one of `= <> < <= > >=`
  record Quantified(Term value, Identifier operator, boolean all, Query query) implements Term {}

  /// A `?`, numbered from 0 in the order of the text.
  record Parameter(int index, Position position) implements Term {}
}
