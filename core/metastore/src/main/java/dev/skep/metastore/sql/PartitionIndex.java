package dev.skep.metastore.sql;

import dev.skep.metastore.CatalogSnapshot;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The sorted names of tables' partitions, kept between commits. After a write, by any process,
/// only the names that it touched are read again. Safe for several threads.
final class PartitionIndex {
  private static final int MAX_TABLES = 256;

  /// By table id, the least recently used first.
  private final SequencedMap<Long, Names> known = new LinkedHashMap<>();

  /// @param changed the table's last commit when these were its partitions
  private record Names(long changed, List<String> sorted) {}

  /// Gives the very same list for as long as a table has the same partitions.
  ///
  /// @param sql a transaction that sees the table at this revision
  List<String> names(Sql sql, CatalogSnapshot.Revision table) {
    Names last = find(table.id());
    if (last != null && last.changed() == table.changed()) {
      return last.sorted();
    }
    if (last != null && last.changed() > table.changed()) {
      return all(sql, table.id());
    }
    List<String> names = last == null ? all(sql, table.id()) : updated(sql, table.id(), last);
    keep(table.id(), new Names(table.changed(), names));
    return names;
  }

  private static List<String> updated(Sql sql, long table, Names last) {
    List<String> added =
        sql
            .texts(
                "SELECT name FROM skep_partitions WHERE table_id = ? AND changed > ?",
                table,
                last.changed())
            .stream()
            .filter(name -> Collections.binarySearch(last.sorted(), name) < 0)
            .toList();
    long count =
        sql.number("SELECT count(*) FROM skep_partitions WHERE table_id = ?", table).orElseThrow();
    boolean someWereDropped = count < (long) last.sorted().size() + added.size();
    if (someWereDropped) {
      return all(sql, table);
    }
    return added.isEmpty()
        ? last.sorted()
        : Stream.concat(last.sorted().stream(), added.stream()).sorted().toList();
  }

  private static List<String> all(Sql sql, long table) {
    return SqlSnapshot.sorted(
        sql.texts("SELECT name FROM skep_partitions WHERE table_id = ? ORDER BY name", table));
  }

  private synchronized @Nullable Names find(long table) {
    Names names = known.get(table);
    if (names != null) {
      known.putLast(table, names);
    }
    return names;
  }

  private synchronized void keep(long table, Names names) {
    known.putLast(table, names);
    if (known.size() > MAX_TABLES) {
      known.pollFirstEntry();
    }
  }
}
