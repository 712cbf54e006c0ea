package dev.skep.functions.kernel;

import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.Wide;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;

/// Writes the part of a generated loop that reads one argument. Its fields are slots of local
/// variables.
final class ArgumentReader {
  private static final int UNUSED = -1;

  private final CodeBuilder code;
  private final Class<?> parameter;
  private final int row;

  /// The row's position in the vector that holds the values.
  private final int index;

  private final int ids;
  private final int nulls;
  private final int values;
  private final int extensions;
  private final int starts;
  private final int lengths;
  private final int view;
  private final int constant;

  /// Writes the code before the loop, which takes the argument's vector off the stack and its
  /// arrays into locals.
  ArgumentReader(CodeBuilder code, Class<?> parameter, LoopShape shape, int argument, int row) {
    this.code = code;
    this.parameter = parameter;
    this.row = row;
    int vector = store(Vector.class);
    ids =
        shape.isIndexed(argument)
            ? keep(vector, DictionaryVector.class, "ids", int[].class)
            : UNUSED;
    int base = keep(vector, Vector.class, "base", FlatVector.class);
    nulls =
        shape.isNullable(argument)
            ? keep(base, FlatVector.class, "nulls", boolean[].class)
            : UNUSED;
    extensions =
        shape.isExtended(argument)
            ? keep(base, LongVector.class, "extensions", long[].class)
            : UNUSED;

    boolean isBytes = parameter == Bytes.class;
    starts = isBytes ? keep(base, BytesVector.class, "starts", int[].class) : UNUSED;
    lengths = isBytes ? keep(base, BytesVector.class, "lengths", int[].class) : UNUSED;
    if (isBytes) {
      values = keep(base, BytesVector.class, "data", byte[].class);
    } else if (parameter == double.class) {
      values = keep(base, DoubleVector.class, "values", double[].class);
    } else {
      values = keep(base, LongVector.class, "values", long[].class);
    }
    view = parameter.isPrimitive() ? UNUSED : newView();

    if (shape.isConstant(argument) || shape.isIndexed(argument)) {
      code.iconst_0();
      index = store(int.class);
    } else {
      index = row;
    }
    // A body may move its view, so only a primitive constant is read once for all rows.
    if (shape.isConstant(argument) && parameter.isPrimitive()) {
      read();
      constant = store(parameter);
    } else {
      constant = UNUSED;
    }
  }

  /// Finds the current row's value, or jumps if it is NULL.
  void locate(Label isNull) {
    if (ids != UNUSED) {
      code.aload(ids).iload(row).iaload().istore(index);
    }
    if (nulls != UNUSED) {
      code.aload(nulls).iload(index).baload().ifne(isNull);
    }
  }

  /// Puts the current row's value on the stack.
  void push() {
    if (constant == UNUSED) {
      read();
    } else {
      code.loadLocal(TypeKind.from(parameter), constant);
    }
  }

  private void read() {
    if (parameter == Bytes.class) {
      code.aload(view).aload(values);
      code.aload(starts).iload(index).iaload();
      code.aload(lengths).iload(index).iaload();
      Bytecode.call(code, Bytes.class, "set", Bytes.class, byte[].class, int.class, int.class);
    } else if (parameter == Wide.class) {
      code.aload(view).aload(values).iload(index).laload();
      if (extensions == UNUSED) {
        code.lconst_0();
      } else {
        code.aload(extensions).iload(index).laload();
      }
      Bytecode.call(code, Wide.class, "set", Wide.class, long.class, long.class);
    } else if (parameter == double.class) {
      code.aload(values).iload(index).daload();
    } else {
      code.aload(values).iload(index).laload();
      if (parameter != long.class) {
        code.l2i();
      }
    }
  }

  private int newView() {
    code.new_(Bytecode.type(parameter))
        .dup()
        .invokespecial(Bytecode.type(parameter), INIT_NAME, MTD_void);
    return store(parameter);
  }

  private int keep(int source, Class<?> owner, String accessor, Class<?> type) {
    Bytecode.call(code.aload(source).checkcast(Bytecode.type(owner)), owner, accessor, type);
    return store(type);
  }

  private int store(Class<?> type) {
    int slot = code.allocateLocal(TypeKind.from(type));
    code.storeLocal(TypeKind.from(type), slot);
    return slot;
  }
}
