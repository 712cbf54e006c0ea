package dev.skep.functions.kernel;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;

/// The one method of a body's interface, read as a function's arguments and result.
///
/// @param result the primitive that the method returns, or the builder that it appends to
record Signature(Class<?> shape, Method method, List<Class<?>> arguments, Class<?> result) {
  static Signature of(Class<?> shape) {
    Method method =
        Arrays.stream(shape.getMethods())
            .filter(candidate -> Modifier.isAbstract(candidate.getModifiers()))
            .findFirst()
            .orElseThrow();
    List<Class<?>> parameters = List.of(method.getParameterTypes());
    return method.getReturnType() == void.class
        ? new Signature(
            shape, method, parameters.subList(0, parameters.size() - 1), parameters.getLast())
        : new Signature(shape, method, parameters, method.getReturnType());
  }

  boolean appends() {
    return !result.isPrimitive();
  }
}
