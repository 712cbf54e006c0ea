package dev.skep.metastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
  private static final List<Column> KEYS =
      List.of(new Column("A", "string", null), new Column("b=c", "string", null));

  @Test
  void spellsPartitionsAsHiveDoes() {
    assertThat(PartitionNames.of(KEYS, List.of("a/b:c%", "é +}")))
        .isEqualTo("a=a%2Fb%3Ac%25/b%3Dc=é +}");
    assertThat(PartitionNames.values("a=100%/b=%zz%41")).containsExactly("100%", "%zzA");
  }

  @Test
  void readsBackAnyPartitionValues() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      List<String> values = List.of(text(random), text(random));
      assertThat(PartitionNames.values(PartitionNames.of(KEYS, values))).isEqualTo(values);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "timestamp with local time zone",
        "decimal(38,10)",
        "map<char(3),array<struct<a:varchar(9),b c:uniontype<int,date>>>>"
      })
  void readsBackTypes(String name) {
    assertThat(new Column("c", name, null).type()).hasToString(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"geometry", "array<int", "map<int>", "int>", "char(x)"})
  void namesATypeThatItDoesNotKnow(String name) {
    assertThatThrownBy(new Column("c", name, null)::type).hasMessageContaining(name);
  }

  private static String text(Random random) {
    String alphabet = "%/=25aF \n\\é";
    return random
        .ints(random.nextInt(6), 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(Collectors.joining());
  }
}
