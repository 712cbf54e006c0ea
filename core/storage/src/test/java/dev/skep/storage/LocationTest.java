package dev.skep.storage;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocationTest {
  @ParameterizedTest
  @CsvSource({
    "/a//b/./c/../d/, file:/a/b/d",
    "file:///a/b, file:/a/b",
    "FILE:/a b/100%, file:/a b/100%",
    "/../a, file:/a",
    "s3a://bucket/a/, s3a://bucket/a",
    "hdfs://node:8020, hdfs://node:8020/",
    "/t/hour=10:30, file:/t/hour=10:30"
  })
  void hasOneSpellingThatReadsBack(String text, String spelling) {
    assertThat(Location.parse(text)).hasToString(spelling).isEqualTo(Location.parse(spelling));
  }

  @Test
  void containsOnlyWholeNamesOnTheSameStore() {
    Location table = Location.parse("s3a://one/sales");
    assertThat(table.contains(table)).isTrue();
    assertThat(table.contains(table.child("day=1/file"))).isTrue();
    assertThat(table.contains(Location.parse("s3a://one/sales2"))).isFalse();
    assertThat(table.contains(Location.parse("s3a://two/sales/a"))).isFalse();
    assertThat(table.resolve("/").contains(table)).isTrue();
  }

  @Test
  void keepsItsPlaceInAFolderThatMoves() {
    assertThat(Location.parse("/a/t/p=1/f").rebase(Location.parse("/a/t"), Location.parse("/b")))
        .hasToString("file:/b/p=1/f");
  }
}
