package dev.skep.functions.kernel;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;

/// Writes the loop around a function's body for one [LoopShape]. For `a + b`, with `a` nullable and
/// `b` constant:
///
/// ```java
/// for (int row = 0; row < size; row++) {
///     if (aNulls[row]) { nulls[row] = true; continue; }
///     out[row] = body.applyAsLong(aValues[row], b);
/// }
/// ```
///
/// Each loop is a class of its own, so its call of the body has one target, which the JIT compiler
/// inlines.
final class LoopGenerator {
  private static final ClassDesc NAME = ClassDesc.of(Loop.class.getPackageName(), "GeneratedLoop");
  private static final MethodTypeDesc RUN =
      Bytecode.method(
          int.class, Object.class, Vector[].class, int.class, Object.class, boolean[].class);

  // The slots of the parameters of Loop.run.
  private static final int BODY = 1;
  private static final int ARGUMENTS = 2;
  private static final int SIZE = 3;
  private static final int OUT = 4;
  private static final int NULLS = 5;

  private final CodeBuilder code;
  private final Signature signature;
  private final LoopShape shape;
  private final int row;
  private final int selected;

  private LoopGenerator(CodeBuilder code, Signature signature, LoopShape shape) {
    this.code = code;
    this.signature = signature;
    this.shape = shape;
    this.row = code.allocateLocal(TypeKind.INT);
    this.selected = code.allocateLocal(TypeKind.INT);
  }

  static Loop generate(Signature signature, LoopShape shape) {
    byte[] bytes =
        ClassFile.of()
            .build(
                NAME,
                type ->
                    type.withInterfaceSymbols(Bytecode.type(Loop.class))
                        .withMethodBody(
                            INIT_NAME,
                            MTD_void,
                            ClassFile.ACC_PUBLIC,
                            code ->
                                code.aload(0)
                                    .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                    .return_())
                        .withMethodBody(
                            "run",
                            RUN,
                            ClassFile.ACC_PUBLIC,
                            code -> new LoopGenerator(code, signature, shape).write()));
    try {
      Class<?> loop = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
      return (Loop) loop.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot load the loop for " + signature.method(), e);
    }
  }

  private void write() {
    code.aload(BODY).checkcast(Bytecode.type(signature.shape())).astore(BODY);
    code.aload(OUT).checkcast(Bytecode.type(outputType())).astore(OUT);
    List<ArgumentReader> readers = new ArrayList<>();
    for (int i = 0; i < signature.arguments().size(); i++) {
      code.aload(ARGUMENTS).loadConstant(i).aaload();
      readers.add(new ArgumentReader(code, signature.arguments().get(i), shape, i, row));
    }
    Label next = code.newLabel();
    Label isNull = code.newLabel();
    Label end = code.newLabel();

    code.iconst_0().istore(selected).iconst_0().istore(row);
    Label start = code.newBoundLabel();
    code.iload(row).iload(SIZE).if_icmpge(end);
    readers.forEach(reader -> reader.locate(isNull));
    writeCall(readers);
    if (shape.anyNullable()) {
      code.goto_(next).labelBinding(isNull);
      writeNull();
    }
    code.labelBinding(next).iinc(row, 1).goto_(start);
    code.labelBinding(end).iload(selected).ireturn();
  }

  private Class<?> outputType() {
    if (shape.selects()) {
      return int[].class;
    }
    if (signature.appends()) {
      return signature.result();
    }
    return signature.result() == double.class ? double[].class : long[].class;
  }

  private void writeCall(List<ArgumentReader> readers) {
    if (shape.selects()) {
      // Stores every row and counts only those that pass, so there is no branch to mispredict.
      code.aload(OUT).iload(selected).iload(row).iastore().iload(selected);
      invokeBody(readers);
      code.iadd().istore(selected);
    } else if (signature.appends()) {
      invokeBody(readers);
    } else {
      code.aload(OUT).iload(row);
      invokeBody(readers);
      TypeKind stored = TypeKind.from(outputType().componentType());
      code.conversion(TypeKind.from(signature.result()), stored).arrayStore(stored);
    }
  }

  private void invokeBody(List<ArgumentReader> readers) {
    code.aload(BODY);
    readers.forEach(ArgumentReader::push);
    if (signature.appends()) {
      code.aload(OUT);
    }
    code.invokeinterface(
        Bytecode.type(signature.shape()),
        signature.method().getName(),
        Bytecode.method(
            signature.method().getReturnType(), signature.method().getParameterTypes()));
  }

  private void writeNull() {
    if (signature.appends()) {
      Bytecode.call(code.aload(OUT), VectorBuilder.class, "appendNull", void.class);
    } else if (!shape.selects()) {
      code.aload(NULLS).iload(row).iconst_1().bastore();
    }
  }
}
