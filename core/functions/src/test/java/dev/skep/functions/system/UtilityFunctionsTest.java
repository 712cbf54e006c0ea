package dev.skep.functions.system;

import static dev.skep.functions.Calls.call;
import static dev.skep.functions.Calls.column;
import static dev.skep.functions.Calls.typed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.type.Primitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UtilityFunctionsTest {
  @Test
  void tellsOfTheSession() {
    assertThat(call("current_user")).isEqualTo("hive");
    assertThat(call("current_schema")).isEqualTo("default");
    assertThat(call("typeof", List.of(1L))).isEqualTo("array<bigint>");
  }

  @Test
  void assertionsFailOnFalse() {
    assertThat(call("assert_true", true)).isNull();
    assertThatThrownBy(() -> call("assert_true", typed(Primitive.BOOLEAN, null)))
        .hasMessageContaining("assertion failed");
    assertThatThrownBy(() -> call("enforce_constraint", false)).hasMessageContaining("is false");
  }

  @Test
  void identifiersAreRandomUuids() {
    String text = (String) call("uuid");
    assertThat(UUID.fromString(text))
        .hasToString(text)
        .returns(4, UUID::version)
        .returns(2, UUID::variant);
    assertThat(call("uuid")).isNotEqualTo(text);
  }

  @Test
  void findsLinesOfAFile(@TempDir Path folder) throws IOException {
    String file = Files.writeString(folder.resolve("words"), "bee\r\nmiel é\n").toString();
    assertThat(call("in_file", "miel é", file)).isEqualTo(true);
    assertThat(call("in_file", "be", file)).isEqualTo(false);
    assertThatThrownBy(() -> call("in_file", "bee", folder.toString()))
        .hasMessageContaining("finds no local file");
  }

  @Test
  void callsHarmlessMethods() {
    assertThat(call("reflect", "java.lang.Math", "max", 2, 3)).isEqualTo("3");
    assertThat(call("reflect", "java.lang.Math", "sqrt", 4)).isEqualTo("2.0");
    assertThat(call("reflect", "java.lang.String", "isEmpty")).isEqualTo("true");
    assertThat(call("reflect", "java.net.URLDecoder", "decode", "a%20b", "UTF-8")).isEqualTo("a b");
    assertThat(call("reflect", "java.lang.Integer", "parseInt", "bee")).isNull();
    assertThat(call("reflect2", "bee", "indexOf", "e")).isEqualTo(1L);
    assertThat(call("reflect2", 300, "byteValue")).isEqualTo(44L);
    assertThat(call("reflect2", LocalDateTime.of(2013, 2, 15, 19, 41), "getMonth")).isEqualTo(2L);
  }

  @Test
  void refusesEveryOtherMethod() {
    assertThatThrownBy(() -> call("reflect", "java.lang.System", "lineSeparator"))
        .hasMessageContaining("calls only the classes");
    assertThatThrownBy(
            () -> call("reflect", "java.lang.Integer", "getInteger", "java.specification.version"))
        .hasMessageContaining("no method getInteger");
    assertThatThrownBy(() -> call("reflect2", "bee", "getClass"))
        .hasMessageContaining("no method getClass");
    assertThatThrownBy(() -> call("reflect", column("java.lang.Math"), "random"))
        .hasMessageContaining("constant class name");
  }
}
