package dev.skep.columns.type;

/// How a type's values lie in memory. Operators are written for these five, not for each type.
public enum Layout {
  LONG,
  DOUBLE,
  BYTES,
  ARRAY,
  STRUCT
}
