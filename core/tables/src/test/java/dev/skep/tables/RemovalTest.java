package dev.skep.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.metastore.Edit;
import dev.skep.metastore.Table;
import dev.skep.storage.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What is removed is kept for a time, and only what a statement owns is removed.
class RemovalTest {
  @TempDir Path folder;

  @Test
  void keepsRemovedFilesUntilAPurge() {
    try (Orchard orchard = Orchard.open(folder).planted()) {
      orchard.write(true, "new", "a");
      assertThat(orchard.rowsOnDisk(true))
          .containsExactly("apples/a:new", "apples/a:old", "apples/b:old");
      orchard.drop(true);
      assertThat(folder.resolve("warehouse")).isEmptyDirectory();
    }
  }

  @Test
  void deletesRemovedFilesWhenTheirTimeIsOver() {
    try (Orchard orchard = Orchard.open(folder, new Stores(), Duration.ZERO).planted()) {
      orchard.write(true, "new", "a");
      assertThat(orchard.rowsOnDisk(true)).containsExactly("apples/a:new", "apples/b:old");
    }
  }

  @Test
  void leavesATableThatLiesInsideAnother() {
    try (Orchard orchard = Orchard.open(folder).planted()) {
      Table inner = Orchard.table(Orchard.PEARS, orchard.folder(Orchard.APPLES).child("b"));
      orchard.tables().commit(change -> change.edit(new Edit.CreateTable(inner)));
      orchard.drop(true);
      assertThat(orchard.rowsOnDisk(true)).containsExactly("apples/b:old");
    }
  }

  @Test
  void emptiesNeitherATablesFolderNorTheWarehouseAsADirectory() {
    try (Orchard orchard = Orchard.open(folder).planted()) {
      Tables tables = orchard.tables();
      assertThatThrownBy(() -> tables.commit(change -> change.emptyDirectory(tables.warehouse())))
          .hasMessageContaining("warehouse folder");
      assertThatThrownBy(
              () -> tables.commit(change -> change.emptyDirectory(orchard.folder(Orchard.APPLES))))
          .hasMessageContaining("default.apples");
      assertThat(orchard.rowsOnDisk(false)).hasSize(2);
    }
  }

  @Test
  void removesNothingBeyondALink() throws IOException {
    Path theirs = Files.createDirectory(folder.resolve("theirs"));
    Files.writeString(theirs.resolve("file"), "x");
    try (Orchard orchard = Orchard.open(folder).planted()) {
      Files.createSymbolicLink(folder.resolve("warehouse/apples/a/link"), theirs);
      assertThatThrownBy(() -> orchard.write(true, "new", "a")).hasMessageContaining("is a link");
      assertThat(theirs.resolve("file")).exists();
    }
  }

  @Test
  void recoveryLeavesWhatAnotherEngineWroteMeanwhile() throws IOException {
    FragileDisk disk = new FragileDisk();
    try (Orchard orchard = Orchard.open(folder, disk, Orchard.UNDO_TIME).planted()) {
      disk.dieAfter(1);
      assertThatThrownBy(() -> orchard.drop(false)).isInstanceOf(FragileDisk.Crash.class);
      disk.dieAfter(Long.MAX_VALUE);
      Files.writeString(folder.resolve("warehouse/apples/a/part-0"), "theirs");
      orchard.tables().commit(_ -> {});
      assertThat(orchard.rowsOnDisk(false)).containsExactly("apples/a:theirs");
    }
  }
}
