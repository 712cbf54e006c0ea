package dev.skep.hiveql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.Primitive;
import dev.skep.hiveql.tree.Term;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Terms compare by structure, so each spelling is held against a plainer one.
class TermsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "->",
      quoteCharacter = '@',
      textBlock =
          """
          a + b * c                        -> a + (b * c)
          a - b - c                        -> (a - b) - c
          a * b ^ c                        -> a * (b ^ c)
          -a ^ b                           -> (-a) ^ b
          a div b % c                      -> (a div b) % c
          a | b & c                        -> a | (b & c)
          a & b || c + d                   -> a & (b || (c + d))
          a OR b AND NOT c = d             -> a OR (b AND (NOT (c = d)))
          a = b IS NULL                    -> (a = b) IS NULL
          a < b = c < d                    -> (a < b) = (c < d)
          a BETWEEN b AND c AND d          -> (a BETWEEN b AND c) AND d
          a == b                           -> a = b
          a != b                           -> a <> b
          a NOT IN (1, 2)                  -> NOT (a IN (1, 2))
          a NOT LIKE b                     -> NOT (a LIKE b)
          a REGEXP b                       -> a RLIKE b
          a IS DISTINCT FROM b             -> NOT (a <=> b)
          a IS UNKNOWN                     -> isnull(a)
          a || b || c                      -> concat(a, b, c)
          (a, b)                           -> struct(a, b)
          a[0]                             -> index(a, 0)
          EXTRACT(year FROM a)             -> year(a)
          FLOOR(a TO day)                  -> floor_day(a)
          TRIM(LEADING 'x' FROM a)         -> ltrim(a, 'x')
          SUBSTRING(a FROM 2 FOR 3)        -> substr(a, 2, 3)
          CURRENT_DATE                     -> current_date()
          3 DAYS                           -> INTERVAL 3 DAY
          `Timestamp` + /* note */ USER    -> timestamp + user
          'a' "b"                          -> 'ab'
          _UTF-8 0xC3A9                    -> 'é'
          CAST(a AS INTEGER)               -> CAST(a AS INT)
          CAST(a AS NUMERIC)               -> CAST(a AS DECIMAL(10,0))
          sum(a) OVER (ROWS 2 PRECEDING)   -> sum(a) OVER (ROWS BETWEEN 2 PRECEDING AND CURRENT ROW)
          rank() OVER (CLUSTER BY a)       -> rank() OVER (PARTITION BY a ORDER BY a)
          """)
  void meansTheSame(String written, String plain) {
    assertThat(HiveQl.parseTerm(written)).isEqualTo(HiveQl.parseTerm(plain));
  }

  @Test
  void parenthesesChangeTheTree() {
    assertThat(HiveQl.parseTerm("(a + b) * c")).isNotEqualTo(HiveQl.parseTerm("a + b * c"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2147483647          | int           | 2147483647
          2147483648          | bigint        | 2147483648
          9223372036854775808 | decimal(19,0) | 9223372036854775808
          127Y                | tinyint       | 127
          7s                  | smallint      | 7
          7L                  | bigint        | 7
          1.0                 | decimal(1,0)  | 1
          1.50                | decimal(2,1)  | 1.5
          0.001               | decimal(3,3)  | 0.001
          12BD                | decimal(2,0)  | 12
          1e2                 | double        | 100.0
          2.5D                | double        | 2.5
          """)
  void aNumberHasHivesType(String written, String type, String value) {
    Term.Literal literal = (Term.Literal) HiveQl.parseTerm(written);
    assertThat(literal.type()).hasToString(type);
    assertThat(literal.value()).hasToString(value);
  }

  @Test
  void aStringHasHivesEscapes() {
    assertThat(HiveQl.parseTerm("'\\t\\001\\u00e9\\'\\\\\\%\\q'"))
        .isEqualTo(new Term.Literal(Primitive.STRING, "\t\u0001é'\\\\%q"));
  }

  @Test
  void anyQuotedTextComesBackAsItWas() {
    String alphabet = "ab0u'\"`\\;-/*${}%_? \n\r\t\u0000\u0001é";
    Random random = new Random(1);
    for (int round = 0; round < 2_000; round++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(1, 12), 0, alphabet.length())
          .forEach(index -> text.append(alphabet.charAt(index)));
      String literal = Quoting.string(text.toString());
      assertThat(HiveQl.parseTerm(Substitution.apply(literal, _ -> "replaced")))
          .isEqualTo(new Term.Literal(Primitive.STRING, text.toString()));
      assertThat(Script.split("SELECT " + literal + "; SELECT 2")).hasSize(2);
      Term.Name name = (Term.Name) HiveQl.parseTerm(Quoting.identifier(text.toString()));
      assertThat(name.parts().getFirst().text()).isEqualTo(text.toString());
    }
  }
}
