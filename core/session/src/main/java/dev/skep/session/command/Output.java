package dev.skep.session.command;

import java.util.ArrayDeque;
import java.util.Arrays;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;
import dev.skep.columns.type.Primitive;
import java.util.Queue;
import java.util.function.Supplier;
import dev.skep.columns.value.Values;

/// What a command gives back.
///
/// @param columns named by the labels that clients see; none for a statement that has no result
/// @param batches gives each batch in turn, then null
/// @param changedRows how many rows the statement wrote
public record Output(List<Field> columns, Supplier<@Nullable Batch> batches, long changedRows) {
  public static final Output NONE = changed(0);

  public static Output changed(long rows) {
    return new Output(List.of(), () -> null, rows);
  }

  /// Columns of STRING.
  ///
  /// @param labels separated by spaces
  public static Output table(String labels, List<? extends List<? extends @Nullable String>> rows) {
    List<Field> columns =
        Arrays.stream(labels.split(" ", -1)).map(label -> new Field(label, Primitive.STRING)).toList();
    Queue<Batch> batches = new ArrayDeque<>();
    if (!rows.isEmpty()) {
      batches.add(Values.toBatch(Field.types(columns), rows));
    }
    return new Output(columns, batches::poll, 0);
  }

  /// One column of STRING.
  public static Output lines(String label, List<String> lines) {
    return table(label, lines.stream().map(List::of).toList());
  }
}
