package dev.skep.engine.pipeline;

import dev.skep.columns.vector.Batch;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Turns each batch into any number of batches, for one driver. It holds no rows back.
public interface Operator {
  /// Takes a batch that has rows, once [#poll] has given null for the one before.
  void accept(Batch batch);

  /// Up to `Batch.MAX_ROWS` rows, or null when the accepted batch is used up. An empty batch lets
  /// the driver see to cancellation and other queries.
  @Nullable Batch poll();

  /// An operator that makes one batch from each.
  static Operator mapping(UnaryOperator<Batch> change) {
    return new Operator() {
      private @Nullable Batch input;

      @Override
      public void accept(Batch batch) {
        input = batch;
      }

      @Override
      public @Nullable Batch poll() {
        Batch batch = input;
        input = null;
        return batch == null ? null : change.apply(batch);
      }
    };
  }
}
