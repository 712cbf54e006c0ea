package dev.skep.engine.hash;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Vector;
import org.jspecify.annotations.Nullable;

/// Turns one column of a key into words that are equal exactly when the values are, and back.
sealed interface KeyColumn permits NumberKeys, InternedKeys {
  static KeyColumn of(DataType type) {
    return switch (type.layout()) {
      case LONG, DOUBLE -> new NumberKeys(type);
      case BYTES, ARRAY, STRUCT -> new InternedKeys(type);
    };
  }

  /// One thread's means of encoding.
  interface Encoder {
    /// Sets the column's words from `first` on. All NULL rows get the same words.
    ///
    /// @param adding whether values that are new must be remembered
    void encode(Vector column, boolean @Nullable [] nulls, boolean adding, Words words, int first);
  }

  interface StoredWords {
    /// The column's first or second word for each wanted key; absent if all are zero.
    long @Nullable [] get(int word);
  }

  Encoder newEncoder();

  Vector decode(StoredWords words, boolean @Nullable [] nulls, int count);

  long retainedBytes();
}
