package dev.skep.metastore;

import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/// What a commit does to files, in the order of these components. Doing it twice is harmless.
///
/// @param tables those that cannot be written again until this is done
/// @param created folders to make, parents first
/// @param emptied folders to remove if nothing is left in them, children first
/// @param staging folders to remove with whatever is left in them
public record Intent(
    List<TableName> tables,
    List<Folder> created,
    List<Move> moves,
    List<Location> emptied,
    List<Location> staging) {
  public static final Intent NONE =
      new Intent(List.of(), List.of(), List.of(), List.of(), List.of());

  /// @param model the folder whose permissions it takes
  public record Folder(Location location, Location model) {}

  /// @param modified nanoseconds since 1970
  public record Move(Location from, Location to, long length, long modified, String version) {
    public static Move of(FileStatus file, Location to) {
      return new Move(
          file.location(),
          to,
          file.length(),
          ChronoUnit.NANOS.between(Instant.EPOCH, file.modified()),
          file.version());
    }

    public FileStatus fileAt(Location location) {
      return new FileStatus(location, length, Instant.ofEpochSecond(0, modified), version);
    }
  }

  public boolean isEmpty() {
    return created.isEmpty() && moves.isEmpty() && emptied.isEmpty() && staging.isEmpty();
  }
}
