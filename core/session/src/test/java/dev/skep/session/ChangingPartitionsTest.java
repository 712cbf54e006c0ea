package dev.skep.session;

import static dev.skep.session.TestSessions.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangingPartitionsTest {
  @Test
  void queriesFollowPartitionsThatComeAndGo(@TempDir Path folder) {
    Random random = new Random(4);
    Set<Integer> present = new TreeSet<>();
    try (Session writer = TestSessions.open(folder);
        Session reader = TestSessions.open(folder)) {
      rows(writer, "CREATE TABLE t (n INT) PARTITIONED BY (p INT)");
      for (int step = 0; step < 40; step++) {
        int key = random.nextInt(14);
        if (random.nextInt(3) == 0) {
          rows(writer, "ALTER TABLE t DROP IF EXISTS PARTITION (p = " + key + ")");
          present.remove(key);
        } else {
          rows(writer, "INSERT OVERWRITE TABLE t PARTITION (p = " + key + ") VALUES (" + key + ")");
          present.add(key);
        }
        if (random.nextBoolean()) {
          assertThat(rows(reader, "SELECT n, p FROM t WHERE p >= 3 ORDER BY p"))
              .isEqualTo(present.stream().filter(p -> p >= 3).map(p -> p + " | " + p).toList());
        }
      }
    }
  }
}
