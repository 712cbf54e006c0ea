package dev.skep.metastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.error.SkepException;
import dev.skep.metastore.sql.SqlMetastore;
import dev.skep.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetastoreTest {
  private static final TableName SALES = new TableName("d", "sales");
  private static final TableName OTHER = new TableName("d", "other");

  @TempDir Path folder;
  private Metastore metastore;

  @BeforeEach
  void open() {
    metastore = SqlMetastore.scratch(folder.resolve("m.db"));
    commit(
        new Edit.CreateDatabase(Records.database("d")), new Edit.CreateTable(Records.table(SALES)));
  }

  @AfterEach
  void close() {
    metastore.close();
  }

  @Test
  void keepsEveryPartOfItsRecords() {
    Table plain = Records.table(SALES);
    Constraint key =
        new Constraint(
            "k",
            Constraint.Kind.FOREIGN_KEY,
            List.of("a"),
            null,
            new Constraint.Reference(OTHER, List.of("b")),
            false,
            false,
            true);
    Table table =
        plain
            .withConstraints(List.of(key))
            .withStorage(
                plain
                    .storage()
                    .withBucketing(
                        new Bucketing(
                            4, List.of("a"), List.of(new Bucketing.SortColumn("a", false))))
                    .withSkew(new Skew(List.of("a"), List.of(List.of("1")), true, List.of())));
    Partition partition = Records.partition("a/b", "file:/elsewhere");
    commit(new Edit.AlterTable(SALES, table), new Edit.PutPartition(SALES, "p=a%2Fb", partition));
    metastore.close();
    metastore = SqlMetastore.scratch(folder.resolve("m.db"));
    try (CatalogSnapshot catalog = metastore.snapshot()) {
      assertThat(catalog.database("D")).isEqualTo(Records.database("d"));
      assertThat(catalog.table(SALES)).isEqualTo(table);
      assertThat(catalog.partitions(SALES, List.of("p=a%2Fb", "p=none")))
          .isEqualTo(Map.of("p=a%2Fb", partition));
    }
  }

  @Test
  void hidesLaterCommitsFromASnapshot() {
    try (CatalogSnapshot before = metastore.snapshot()) {
      commit(new Edit.DropTable(SALES), new Edit.CreateTable(Records.table(OTHER)));
      try (CatalogSnapshot after = metastore.snapshot()) {
        assertThat(after.findTable(SALES)).isEmpty();
        assertThat(before.tableNames("d")).containsExactly("sales");
        assertThat(before.findTable(SALES)).isPresent();
      }
    }
  }

  @Test
  void makesNoEditOfACommitThatCameTooLate() {
    long basis = version();
    commit(new Edit.TouchTable(SALES));
    Edit create = new Edit.CreateTable(Records.table(OTHER));
    assertThat(metastore.commit(basis, List.of(create, new Edit.DropTable(SALES)), Intent.NONE))
        .isEmpty();
    assertThat(version()).isEqualTo(basis + 1);
    assertThat(metastore.commit(basis, List.of(create), Intent.NONE)).isPresent();
    assertThat(metastore.commit(basis, List.of(create), Intent.NONE)).isEmpty();
    assertThat(metastore.commit(version(), List.of(new Edit.DropDatabase("d")), Intent.NONE))
        .isEmpty();
  }

  @Test
  void takesPartitionsAlongInARenameAndAwayInADrop() {
    commit(
        new Edit.PutPartition(SALES, "p=1", Records.partition("1", "file:/x")),
        new Edit.AlterTable(SALES, Records.table(OTHER)),
        new Edit.CreateTable(Records.table(SALES)));
    try (CatalogSnapshot catalog = metastore.snapshot()) {
      assertThat(catalog.partitionNames(OTHER)).containsExactly("p=1");
      assertThat(catalog.partitionNames(SALES)).isEmpty();
    }
    commit(new Edit.DropTable(OTHER), new Edit.CreateTable(Records.table(OTHER)));
    try (CatalogSnapshot catalog = metastore.snapshot()) {
      assertThat(catalog.partitionNames(OTHER)).isEmpty();
    }
  }

  @Test
  void findsWhatLiesInAFolder() {
    commit(
        new Edit.PutPartition(SALES, "p=1", Records.partition("1", "file:///w/sales/p=1")),
        new Edit.PutPartition(SALES, "p=2", Records.partition("2", "file:/w/sales-old/p=2")));
    try (CatalogSnapshot catalog = metastore.snapshot()) {
      assertThat(catalog.occupants(Location.parse("/w/sales")))
          .map(CatalogSnapshot.Occupant::partition)
          .containsExactlyInAnyOrder("", "p=1");
      assertThat(catalog.occupants(Location.parse("/"))).hasSize(3);
    }
  }

  @Test
  void refusesASchemaThatANewerReleaseMade() throws SQLException {
    try (Connection direct = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("m.db"));
        Statement statement = direct.createStatement()) {
      statement.executeUpdate("UPDATE skep_state SET schema_version = 99");
    }
    assertThatThrownBy(metastore::snapshot).hasMessageContaining("schema version 99");
    assertThatThrownBy(() -> SqlMetastore.scratch(folder.resolve("m.db")))
        .hasMessageContaining("use the newer Skep");
  }

  @Test
  void namesAFileThatIsNoMetastore() throws IOException {
    Path file = Files.writeString(folder.resolve("notes.db"), "not a database ".repeat(99));
    assertThatThrownBy(() -> SqlMetastore.embedded(file))
        .isInstanceOf(SkepException.class)
        .hasMessageContaining(file.toString());
  }

  private long version() {
    try (CatalogSnapshot catalog = metastore.snapshot()) {
      return catalog.version();
    }
  }

  private void commit(Edit... edits) {
    assertThat(metastore.commit(version(), List.of(edits), Intent.NONE)).isPresent();
  }
}
