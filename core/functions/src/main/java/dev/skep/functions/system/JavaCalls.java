package dev.skep.functions.system;

import static dev.skep.columns.type.Primitive.STRING;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// `reflect` and `reflect2`. Their first two arguments say what to call, and the rest are passed
/// on.
final class JavaCalls {
  private static final int FIRST_PASSED = 2;

  private JavaCalls() {}

  /// As in Hive, a missing method fails only when a row reaches the call.
  static BoundScalar bindOfClass(CallSite call) {
    List<DataType> parameters = parameters(call);
    Class<?> owner =
        JavaMethod.allowedClass(Parameters.constant(call, 0, String.class, "a constant class name"))
            .orElseThrow(
                () ->
                    call.wrong(
                        "for safety it calls only the classes " + JavaMethod.allowedClasses()));
    Optional<Method> found =
        find(call, owner, parameters)
            .filter(method -> JavaMethod.isStatic(method) || owner == String.class);
    Kernel kernel =
        Kernel.rows(
            STRING,
            (arguments, row, out) -> {
              Method method = found.orElseThrow(() -> noMethod(call, owner));
              // Hive calls an instance method on a new object, and only String can make one.
              Values.append(
                  STRING, invoke(method, "", passed(parameters, arguments, row), STRING), out);
            });
    return BoundScalar.nullAware(parameters, STRING, () -> kernel);
  }

  static BoundScalar bindOfValue(CallSite call) {
    List<DataType> parameters = parameters(call);
    DataType type = parameters.getFirst();
    Class<?> owner = JavaValues.classOf(type);
    Method method = find(call, owner, parameters).orElseThrow(() -> noMethod(call, owner));
    DataType result = JavaValues.typeOf(method.getReturnType());
    Kernel kernel =
        Kernel.strictRows(
            result,
            (arguments, row, out) -> {
              Object target = JavaValues.toJava(type, Values.get(type, arguments[0], row));
              Values.append(
                  result, invoke(method, target, passed(parameters, arguments, row), result), out);
            });
    return BoundScalar.strict(parameters, result, () -> kernel);
  }

  private static List<DataType> parameters(CallSite call) {
    call.requireArity(FIRST_PASSED, Integer.MAX_VALUE);
    return Parameters.each(call, JavaValues::parameter);
  }

  private static String methodName(CallSite call) {
    return Parameters.constant(call, 1, String.class, "a constant method name");
  }

  private static Optional<Method> find(CallSite call, Class<?> owner, List<DataType> parameters) {
    return JavaMethod.find(
        owner,
        methodName(call),
        parameters.stream().skip(FIRST_PASSED).<Class<?>>map(JavaValues::classOf).toList());
  }

  private static SkepException noMethod(CallSite call, Class<?> owner) {
    return call.wrong(
        owner.getSimpleName()
            + " has no method "
            + methodName(call)
            + " that takes these arguments and that a query may call");
  }

  private static @Nullable Object[] passed(List<DataType> parameters, Vector[] arguments, int row) {
    @Nullable Object[] values = new Object[arguments.length - FIRST_PASSED];
    for (int i = FIRST_PASSED; i < arguments.length; i++) {
      values[i - FIRST_PASSED] =
          JavaValues.toJava(parameters.get(i), Values.get(parameters.get(i), arguments[i], row));
    }
    return values;
  }

  /// NULL if the method throws, or needs a number where it is given NULL.
  private static @Nullable Object invoke(
      Method method, @Nullable Object target, @Nullable Object[] arguments, DataType result) {
    try {
      return JavaValues.fromJava(result, method.invoke(target, arguments));
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      return null;
    } catch (IllegalArgumentException _) {
      return null;
    } catch (IllegalAccessException e) {
      throw SkepException.from(e);
    }
  }
}
