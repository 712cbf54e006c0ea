package dev.skep.functions.system;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Finds the Java methods that a query may call: those of a few classes that only compute on their
/// arguments. No other class is ever loaded by name.
final class JavaMethod {
  private static final List<Class<?>> ALLOWED =
      List.of(
          Math.class,
          StrictMath.class,
          String.class,
          Boolean.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          Character.class,
          UUID.class,
          URLDecoder.class,
          URLEncoder.class);

  /// The first three read system properties, and the others can fill the heap from short arguments.
  private static final Set<String> FORBIDDEN =
      Set.of(
          "getBoolean",
          "getInteger",
          "getLong",
          "format",
          "formatted",
          "indent",
          "intern",
          "repeat");

  /// A number can be passed as any that follows it.
  private static final List<Class<?>> WIDENING =
      List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

  private static final int UNFIT = 1 << 16;

  private JavaMethod() {}

  static String allowedClasses() {
    return ALLOWED.stream().map(Class::getName).collect(Collectors.joining(", "));
  }

  static Optional<Class<?>> allowedClass(String name) {
    return ALLOWED.stream().filter(type -> type.getName().equals(name)).findFirst();
  }

  /// The overload that fits arguments of these classes best.
  static Optional<Method> find(Class<?> owner, String name, List<Class<?>> arguments) {
    return Arrays.stream(owner.getMethods())
        .filter(method -> method.getName().equals(name) && !FORBIDDEN.contains(name))
        .filter(method -> method.getDeclaringClass() != Object.class && !method.isBridge())
        .filter(
            method ->
                method.getParameterCount() == arguments.size()
                    && distance(method, arguments) < UNFIT)
        .min(
            Comparator.comparingInt((Method method) -> distance(method, arguments))
                .thenComparing(Method::toString));
  }

  static boolean isStatic(Method method) {
    return Modifier.isStatic(method.getModifiers());
  }

  static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  private static int distance(Method method, List<Class<?>> arguments) {
    Class<?>[] parameters = method.getParameterTypes();
    return IntStream.range(0, parameters.length)
        .map(i -> distance(arguments.get(i), boxed(parameters[i])))
        .sum();
  }

  private static int distance(Class<?> argument, Class<?> parameter) {
    if (parameter.isAssignableFrom(argument)) {
      return parameter == argument ? 0 : 1;
    }
    int steps = WIDENING.indexOf(parameter) - WIDENING.indexOf(argument);
    return WIDENING.contains(argument) && steps > 0 ? 1 + steps : UNFIT;
  }
}
