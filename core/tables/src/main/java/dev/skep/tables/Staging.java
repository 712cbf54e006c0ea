package dev.skep.tables;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.formats.FileFailures;
import dev.skep.metastore.Intent;
import dev.skep.storage.FileAccess;
import dev.skep.storage.FileStatus;
import dev.skep.storage.InputFile;
import dev.skep.storage.Location;
import dev.skep.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/// The hidden folders in which one statement writes its files. Closing deletes them, unless a
/// commit has taken them over.
public final class Staging implements AutoCloseable {
  private final Storage storage;
  private final WorkFolders work;
  private final Predicate<Location> isPending;
  private final List<Location> folders = new ArrayList<>();
  private final Map<FileStatus, FileStatus> copies = new HashMap<>();
  private final Map<Location, Location> copyFolders = new HashMap<>();
  private int written;
  private boolean kept;

  /// @param id unique among all statements, for the names of the files
  public record Area(Location folder, String id) {}

  Staging(Storage storage, WorkFolders work, Predicate<Location> isPending) {
    this.storage = storage;
    this.work = work;
    this.isPending = isPending;
  }

  /// Makes an empty folder for files that are meant for `target`, or for folders below it.
  public Area areaFor(Location target) {
    storage.requireWritable(target);
    Location base = work.baseFor(target);
    for (Location abandoned : work.abandoned(base)) {
      if (storage.canRename(abandoned, base) && !isPending.test(abandoned)) {
        storage.delete(abandoned);
      }
    }
    String id = WorkFolders.nextId();
    Location folder = base.child(WorkFolders.STAGING + id);
    storage.createFolderLike(folder, target);
    folders.add(folder);
    return new Area(folder, id);
  }

  /// A staged copy of a file, under the same name, that a rename can put in `target`.
  public FileStatus copy(FileAccess source, FileStatus file, Location target) {
    return copies.computeIfAbsent(
        file,
        _ -> {
          try (InputFile input = source.open(file)) {
            return write(file.location().name(), input.stream(0), target);
          }
        });
  }

  /// A staged file of text that a rename can put in `target`.
  public FileStatus write(String name, String text, Location target) {
    return write(name, new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), target);
  }

  private FileStatus write(String name, InputStream content, Location target) {
    Location folder = copyFolders.computeIfAbsent(target, _ -> areaFor(target).folder());
    Location location = folder.child(written++ + "/" + name);
    try (OutputStream output = storage.create(location)) {
      content.transferTo(output);
    } catch (IOException e) {
      throw FileFailures.cannotWrite(location, e);
    }
    return file(location);
  }

  /// A file that has been written to an area.
  public FileStatus file(Location location) {
    return storage
        .status(location)
        .orElseThrow(
            () ->
                new SkepException(
                    ErrorCode.FILE_NOT_FOUND,
                    "The staged file "
                        + location
                        + " was removed by someone else; run the statement again"));
  }

  /// Puts on stable storage those of the files that are staged, and the folder entries that lead to
  /// them.
  void sync(Collection<Intent.Move> moves) {
    Set<Location> entered = new HashSet<>();
    for (Intent.Move move : moves) {
      for (Location area : folders) {
        for (Location level = move.from(); area.contains(level); level = level.parent()) {
          entered.add(level);
          entered.add(level.parent());
        }
      }
    }
    storage.sync(entered);
  }

  List<Location> folders() {
    return List.copyOf(folders);
  }

  void keep(boolean keep) {
    kept = keep;
  }

  @Override
  public void close() {
    if (!kept) {
      folders.forEach(storage::delete);
    }
  }
}
