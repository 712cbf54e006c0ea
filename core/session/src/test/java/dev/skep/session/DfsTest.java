package dev.skep.session;

import static dev.skep.session.TestSessions.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DfsTest {
  @Test
  void keepsWhatItRemovesUnlessToldNotTo(@TempDir Path folder) throws IOException {
    Path files = Files.createDirectory(folder.resolve("files"));
    try (Session session = TestSessions.open(folder.resolve("data"))) {
      rows(session, "dfs -rm " + Files.writeString(files.resolve("kept"), "x"));
      rows(session, "dfs -rm -skipTrash " + Files.writeString(files.resolve("gone"), "x"));
      assertThat(rows(session, "dfs -ls " + files)).isEmpty();
    }
    try (Stream<Path> left = Files.walk(files)) {
      assertThat(left.filter(Files::isRegularFile).map(file -> file.getFileName().toString()))
          .containsExactly("kept");
    }
  }

  @Test
  void leavesTheWarehouseAndWhatLinksLeadTo(@TempDir Path folder) throws IOException {
    Path data = folder.resolve("data");
    Path file = Files.writeString(Files.createDirectory(folder.resolve("real")).resolve("a"), "x");
    Path link = Files.createSymbolicLink(folder.resolve("link"), file.getParent());
    try (Session session = TestSessions.open(data)) {
      Map.of(
              data,
              "root, home or warehouse",
              data.resolve("metastore.db"),
              "Skep's own files",
              link,
              "is a link")
          .forEach(
              (path, cause) -> {
                assertThatThrownBy(() -> rows(session, "dfs -rm -r " + path))
                    .hasMessageContaining(cause);
                assertThatThrownBy(() -> rows(session, "dfs -mv " + path + " " + folder + "/new"))
                    .hasMessageContaining(cause);
              });
    }
    assertThat(file).exists();
  }
}
