package dev.skep.metastore;

import java.util.List;
import java.util.Map;

/// Plain records for tests.
final class Records {
  private Records() {}

  static Database database(String name) {
    return new Database(name, null, "file:/w/" + name, null, Owner.user("ann"), 1, Map.of());
  }

  static Table table(TableName name) {
    return new Table(
        name,
        Table.Type.MANAGED_TABLE,
        Owner.user("ann"),
        1,
        0,
        0,
        storage("file:/w/" + name.table()),
        List.of(new Column("p", "string", null)),
        Map.of(),
        List.of(),
        null);
  }

  static Partition partition(String value, String location) {
    return new Partition(List.of(value), storage(location), 1, 0, Map.of());
  }

  private static StorageDescriptor storage(String location) {
    return StorageDescriptor.of(
        List.of(new Column("a", "map<string,int>", "it's é\n")),
        location,
        new StorageFormat("Serde", "In", "Out", Map.of("field.delim", "\001"), null));
  }
}
