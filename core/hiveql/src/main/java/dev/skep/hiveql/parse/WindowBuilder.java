package dev.skep.hiveql.parse;

import dev.skep.hiveql.grammar.HiveQlParser;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.SortItem;
import dev.skep.hiveql.tree.Term;
import dev.skep.hiveql.tree.Window;
import dev.skep.hiveql.tree.Window.Bound;
import dev.skep.hiveql.tree.Window.BoundKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Builds windows and sort keys.
final class WindowBuilder {
  private static final Bound CURRENT_ROW = new Bound(BoundKind.CURRENT_ROW, 0);

  private WindowBuilder() {}

  static Window window(HiveQlParser.WindowContext window) {
    Identifier base =
        Names.optionalIdentifier(
            window.identifier() != null ? window.identifier() : window.bareName());
    Window.Frame frame = window.frame() == null ? null : frame(window.frame());
    HiveQlParser.PartitioningContext keys = window.partitioning();
    return keys == null
        ? new Window(base, List.of(), List.of(), frame)
        : new Window(base, partitionKeys(keys), order(keys), frame);
  }

  static List<Term> partitionKeys(HiveQlParser.PartitioningContext keys) {
    return TermBuilder.keys(keys.cluster != null ? keys.cluster : keys.partition);
  }

  static List<SortItem> order(HiveQlParser.PartitioningContext keys) {
    if (keys.cluster != null) {
      return ascending(partitionKeys(keys));
    }
    return keys.sortKeys() != null ? sortKeys(keys.sortKeys()) : sortItems(keys.sortItems());
  }

  static List<SortItem> ascending(List<Term> keys) {
    return Names.each(keys, key -> new SortItem(key, false, SortItem.Nulls.UNSTATED));
  }

  static List<SortItem> sortKeys(HiveQlParser.@Nullable SortKeysContext keys) {
    return keys == null ? List.of() : sortItems(keys.sortItems());
  }

  static List<SortItem> sortItems(HiveQlParser.@Nullable SortItemsContext items) {
    return items == null ? List.of() : Names.each(items.sortItem(), WindowBuilder::sortItem);
  }

  private static SortItem sortItem(HiveQlParser.SortItemContext item) {
    SortItem.Nulls nulls = SortItem.Nulls.UNSTATED;
    if (item.NULLS() != null) {
      nulls = item.FIRST() != null ? SortItem.Nulls.FIRST : SortItem.Nulls.LAST;
    }
    return new SortItem(TermBuilder.term(item.expression()), item.DESC() != null, nulls);
  }

  private static Window.Frame frame(HiveQlParser.FrameContext frame) {
    return new Window.Frame(
        frame.ROWS() != null ? Window.Unit.ROWS : Window.Unit.RANGE,
        bound(frame.first),
        frame.last == null ? CURRENT_ROW : bound(frame.last),
        Lexeme.position(frame.start));
  }

  private static Bound bound(HiveQlParser.BoundContext bound) {
    if (bound.CURRENT() != null) {
      return CURRENT_ROW;
    }
    boolean preceding = bound.PRECEDING() != null;
    if (bound.UNBOUNDED() != null) {
      return new Bound(
          preceding ? BoundKind.UNBOUNDED_PRECEDING : BoundKind.UNBOUNDED_FOLLOWING, 0);
    }
    return new Bound(
        preceding ? BoundKind.PRECEDING : BoundKind.FOLLOWING, NumberLiterals.count(bound.start));
  }
}
