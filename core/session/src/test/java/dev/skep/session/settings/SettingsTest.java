package dev.skep.session.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static Settings with(String key, String value) {
    return Settings.DEFAULTS.with(Map.of(key, value), _ -> {});
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "512, 512",
    "2k, 2048",
    "3 MB, 3145728",
    "1.5g, 1610612736",
    "1TiB, 1099511627776"
  })
  void readsSizes(String text, long bytes) {
    assertThat(with(SettingTable.MEMORY, text).bytes(SettingTable.MEMORY)).contains(bytes);
  }

  @ParameterizedTest
  @CsvSource({"Europe/Paris, 1", "GMT+8, 8", "GMT-7:00, -7", "PST, -8", "+02:00, 2", "utc, 0"})
  void readsZones(String name, int winterHours) {
    assertThat(
            with(SettingTable.TIME_ZONE, name)
                .zone()
                .getRules()
                .getOffset(Instant.parse("2020-01-01T00:00:00Z")))
        .isEqualTo(ZoneOffset.ofHours(winterHours));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          fs.s3a.secret.key        | abc                              | ****
          env:GITHUB_TOKEN         | abc                              | ****
          env:PWD                  | /home                            | /home
          url                      | jdbc:x://h/d?password=abc&ssl=on | jdbc:x://h/d?password=****&ssl=on
          url                      | s3a://id:ab/c@bucket/path        | s3a://id:****@bucket/path
          url                      | hdfs://host:8020/user/a@b        | hdfs://host:8020/user/a@b
          text                     | ('my.secret' = 'a b', 'k'='v')   | ^('my.secret' = ****, 'k'='v')^
          """)
  void masksSecrets(String key, String value, String shown) {
    assertThat(Secrets.mask(key, value)).isEqualTo(shown);
  }

  @Test
  void secretsDoNotTravelWithPlans() {
    assertThat(with("fs.s3a.access.key", "abc").withoutSecrets()).isEmpty();
  }
}
