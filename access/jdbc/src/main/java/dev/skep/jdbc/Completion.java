package dev.skep.jdbc;

import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.sql.DatabaseMetaData;
import java.sql.SQLFeatureNotSupportedException;
import org.jspecify.annotations.Nullable;

/// Spares the driver some five hundred methods that could only say "not supported".
///
/// The driver's classes are abstract and hold what works. This makes a subclass in which every
/// other method throws `SQLFeatureNotSupportedException`, except that a `DatabaseMetaData` answers
/// the questions left with false or zero, JDBC's "no" and "no limit".
final class Completion<T> {
  private static final MethodTypeDesc NOT_SUPPORTED =
      MethodTypeDesc.of(describe(SQLFeatureNotSupportedException.class), CD_String);

  private final Class<T> type;
  private final Constructor<?> constructor;

  /// @param type has one constructor
  Completion(Class<T> type) {
    this.type = type;
    byte[] code = ClassFile.of().build(ClassDesc.of(type.getName() + "$Complete"), this::fill);
    try {
      constructor = MethodHandles.lookup().defineClass(code).getDeclaredConstructors()[0];
    } catch (IllegalAccessException failure) {
      throw new LinkageError(type.getName(), failure);
    }
  }

  T create(@Nullable Object... arguments) {
    try {
      return type.cast(constructor.newInstance(arguments));
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError(type.getName(), failure);
    }
  }

  private void fill(ClassBuilder subclass) {
    subclass.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL).withSuperclass(describe(type));
    MethodTypeDesc parameters =
        describe(void.class, type.getDeclaredConstructors()[0].getParameterTypes());
    subclass.withMethodBody(INIT_NAME, parameters, 0, code -> callSuper(code, parameters));
    for (Method method : type.getMethods()) {
      if (Modifier.isAbstract(method.getModifiers())) {
        subclass.withMethodBody(
            method.getName(),
            describe(method.getReturnType(), method.getParameterTypes()),
            ClassFile.ACC_PUBLIC,
            code -> decline(code, method));
      }
    }
  }

  private void callSuper(CodeBuilder code, MethodTypeDesc parameters) {
    code.aload(0);
    for (int i = 0; i < parameters.parameterCount(); i++) {
      code.loadLocal(TypeKind.from(parameters.parameterType(i)), code.parameterSlot(i));
    }
    code.invokespecial(describe(type), INIT_NAME, parameters).return_();
  }

  private static void decline(CodeBuilder code, Method method) {
    Class<?> answer = method.getReturnType();
    if (method.getDeclaringClass() == DatabaseMetaData.class
        && (answer == boolean.class || answer == int.class)) {
      code.iconst_0().ireturn();
    } else {
      code.ldc(method.getDeclaringClass().getSimpleName() + "." + method.getName())
          .invokestatic(describe(Errors.class), "notSupported", NOT_SUPPORTED)
          .athrow();
    }
  }

  private static ClassDesc describe(Class<?> type) {
    return ClassDesc.ofDescriptor(type.descriptorString());
  }

  private static MethodTypeDesc describe(Class<?> result, Class<?>[] parameters) {
    return MethodTypeDesc.ofDescriptor(
        MethodType.methodType(result, parameters).descriptorString());
  }
}
