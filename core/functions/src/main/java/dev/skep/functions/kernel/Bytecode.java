package dev.skep.functions.kernel;

import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;

/// Lets generators name classes and methods by their `Class` objects.
final class Bytecode {
  private Bytecode() {}

  static ClassDesc type(Class<?> type) {
    return type.describeConstable().orElseThrow();
  }

  static MethodTypeDesc method(Class<?> result, Class<?>... parameters) {
    return MethodType.methodType(result, parameters).describeConstable().orElseThrow();
  }

  static void call(
      CodeBuilder code, Class<?> owner, String name, Class<?> result, Class<?>... parameters) {
    if (owner.isInterface()) {
      code.invokeinterface(type(owner), name, method(result, parameters));
    } else {
      code.invokevirtual(type(owner), name, method(result, parameters));
    }
  }
}
