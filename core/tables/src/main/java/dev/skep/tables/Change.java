package dev.skep.tables;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.metastore.CatalogSnapshot;
import dev.skep.metastore.CatalogSnapshot.Occupant;
import dev.skep.metastore.Edit;
import dev.skep.metastore.Intent;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.metastore.Undoable;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import dev.skep.storage.Storage;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Collects what one commit is to do. Nothing happens until it commits, and all that could make it
/// fail afterwards is checked here.
public final class Change {
  private final CatalogSnapshot catalog;
  private final Storage storage;
  private final WorkFolders work;
  private final Staging staging;
  private final Duration undoTime;
  private Instant keptUntil;

  private final List<Edit> edits = new ArrayList<>();
  private final Set<TableName> tables = new LinkedHashSet<>();
  private final Map<Location, Intent.Folder> created = new LinkedHashMap<>();
  private final Map<Location, Intent.Move> removals = new LinkedHashMap<>();
  private final Map<Location, Intent.Move> arrivals = new LinkedHashMap<>();
  private final Set<Location> emptied = new HashSet<>();
  private final Set<Location> needed = new HashSet<>();
  private final Set<TableName> purged = new HashSet<>();
  private final Map<UndoKey, Location> undoFolders = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final UndoNotes undoNotes = new UndoNotes();

  private record UndoKey(@Nullable TableName table, Location base) {}

  Change(
      CatalogSnapshot catalog,
      Storage storage,
      WorkFolders work,
      Staging staging,
      Duration undoTime) {
    this.catalog = catalog;
    this.storage = storage;
    this.work = work;
    this.staging = staging;
    this.undoTime = undoTime;
    this.keptUntil = Instant.now().plus(undoTime);
  }

  /// The catalog before this change.
  public CatalogSnapshot catalog() {
    return catalog;
  }

  public void edit(Edit edit) {
    edits.add(edit);
    if (edit instanceof Edit.CreateTable(Table table)) {
      tables.add(table.name());
    }
  }

  /// Makes the commit depend on the table's being unchanged, and makes it count as a change of the
  /// table.
  public void touch(TableName table) {
    if (tables.add(table)) {
      edits.add(new Edit.TouchTable(table));
    }
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  /// Sees to it that a folder exists afterwards.
  public void createFolder(Location folder) {
    if (needed.add(folder) && !storage.exists(folder)) {
      storage.requireWritable(folder);
      createFolder(folder.parent());
      created.put(folder, new Intent.Folder(folder, folder.parent()));
    }
  }

  /// Moves a file into a folder, where it gets `_copy_N` in its name if the name is taken. Call it
  /// after [#empty].
  public void addFile(FileStatus file, Location folder) {
    String name = file.location().name();
    int dot = name.indexOf('.') < 0 ? name.length() : name.indexOf('.');
    Location target = folder.child(name);
    for (int copy = 1; isTaken(target); copy++) {
      target = folder.child(name.substring(0, dot) + "_copy_" + copy + name.substring(dot));
    }
    placeFile(file, target);
  }

  /// Moves a file to a name that is free. From another store it is copied, and stays there too.
  public void placeFile(FileStatus file, Location target) {
    Location folder = target.parent();
    createFolder(folder);
    storage.requireWritable(folder);
    FileStatus source =
        storage.canRename(file.location().parent(), folder)
            ? file
            : staging.copy(storage, file, folder);
    arrivals.put(target, Intent.Move.of(source, target));
  }

  /// Moves a file, or a folder with all in it, to a name that is free.
  public void move(Location from, Location to) {
    requireRemovable(from);
    requireOneStore(from.parent(), to.parent());
    storage
        .status(from)
        .ifPresentOrElse(file -> placeFile(file, to), () -> moveTree(from, to, List.of()));
  }

  /// Removes a file, or a folder with all in it, whoever's it is. No undo brings it back.
  public void discard(Location place) {
    requireRemovable(place);
    Optional<FileStatus> file = storage.status(place);
    if (file.isPresent()) {
      removeFile(null, file.get());
    } else {
      walk(place, FolderTree::isNoWorkFolder, List.of())
          .ifPresent(tree -> retire(null, tree, work.baseBeside(place)));
    }
  }

  private void requireRemovable(Location place) {
    requireNotVital(place);
    requireNoLink(place, storage.canonical(place.parent()).child(place.name()));
  }

  /// Refuses the metastore's files and the work folders.
  public void requireNotInternal(Location place) {
    if (work.isInternal(place)) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, place + " is among Skep's own files; choose another path");
    }
  }

  private boolean isTaken(Location file) {
    return arrivals.containsKey(file) || (!removals.containsKey(file) && storage.exists(file));
  }

  /// Removes the rows of a table or partition and leaves its folder.
  ///
  /// @param partition its name, or empty for the table
  public void empty(TableName table, String partition, Location folder) {
    touch(table);
    requireNotVital(folder);
    Predicate<String> dataOrChecksum = name -> !Storage.isHidden(name) || name.endsWith(".crc");
    undoNotes.removed(
        table,
        partition,
        folder,
        walk(folder, dataOrChecksum, neighbours(table, partition, folder))
            .map(tree -> retire(table, tree, work.baseFor(folder)))
            .orElse(List.of()));
    createFolder(folder);
  }

  /// Removes the files of a folder that belongs to no table.
  public void emptyDirectory(Location folder) {
    requireNotVital(folder);
    Set<Location> spellings = new HashSet<>(List.of(folder, storage.canonical(folder)));
    Optional<Occupant> occupant =
        spellings.stream().flatMap(spelling -> catalog.occupants(spelling).stream()).findFirst();
    if (occupant.isPresent()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "%s holds the files of the table %s; write to the table itself, or choose another folder"
              .formatted(folder, occupant.get().table()));
    }
    storage.requireWritable(folder);
    walk(folder, FolderTree::isNoWorkFolder, List.of())
        .ifPresent(tree -> retire(null, tree, work.baseBeside(folder)));
    createFolder(folder);
  }

  /// Removes the folder of a table or partition, with all in it that is no other's. Call it before
  /// [#drop].
  public void remove(TableName table, String partition, Location folder) {
    touch(table);
    List<Occupant> neighbours = neighbours(table, partition, folder);
    Optional<Occupant> sharer =
        neighbours.stream().filter(other -> hasEqualClaim(other, folder)).findFirst();
    if (sharer.isPresent() || work.isVital(folder)) {
      warn(
          "The files in %s were kept, since %s"
              .formatted(
                  folder,
                  sharer
                      .map(other -> other.table() + " uses them too")
                      .orElse("it is a root, home or warehouse folder")));
      return;
    }
    walk(folder, FolderTree::isNoWorkFolder, neighbours)
        .map(tree -> retire(table, tree, work.baseBeside(folder)))
        .ifPresent(moves -> undoNotes.removed(table, partition, folder, moves));
  }

  /// Takes a table or partition out of the catalog, in a way that can be undone.
  ///
  /// @param partition its name, or empty for the table
  public void drop(TableName table, String partition) {
    touch(table);
    undoNotes.dropped(table, partition);
    edit(
        partition.isEmpty() ? new Edit.DropTable(table) : new Edit.DropPartition(table, partition));
  }

  /// An external table that merely looks into a folder of the warehouse has none.
  private boolean hasEqualClaim(Occupant other, Location folder) {
    return other.location().equals(folder)
        && (!work.warehouse().contains(folder) || catalog.table(other.table()).ownsFiles());
  }

  /// Removes one file, which no undo brings back.
  ///
  /// @param table whose purge deletes it, if any's
  public void removeFile(@Nullable TableName table, FileStatus file) {
    retire(table, new FolderTree(List.of(file), List.of()), work.baseFor(file.location().parent()));
  }

  /// Deletes for good, once no query reads them, the files that this change has removed from a
  /// table so far and those of earlier ones.
  public void purge(TableName table) {
    purged.add(table);
    edits.add(new Edit.PurgeUndo(table));
  }

  /// What this change removes from now on is deleted as soon as no query reads it.
  public void keepNothing() {
    keptUntil = Instant.EPOCH;
  }

  public void removeIfEmpty(Location folder) {
    if (!work.isVital(folder)) {
      emptied.add(folder);
    }
  }

  /// Moves the files of a table or partition to a folder that must hold none.
  public void moveFolder(TableName table, String partition, Location from, Location to) {
    touch(table);
    requireNotVital(from);
    requireNoFiles(to);
    requireOneStore(from, to);
    moveTree(from, to, neighbours(table, partition, from));
  }

  private void requireOneStore(Location from, Location to) {
    if (!storage.canRename(from, to)) {
      throw new SkepException(
          ErrorCode.IO_FAILED,
          "Cannot move %s to %s: they are on different file systems, or one is not writable"
              .formatted(from, to));
    }
  }

  private void moveTree(Location from, Location to, List<Occupant> neighbours) {
    createFolder(to);
    walk(from, FolderTree::isNoWorkFolder, neighbours)
        .ifPresent(
            tree -> {
              tree.folders().forEach(folder -> createFolder(folder.rebase(from, to)));
              for (FileStatus file : tree.files()) {
                Location target = file.location().rebase(from, to);
                arrivals.put(target, Intent.Move.of(file, target));
              }
              emptied.addAll(tree.folders());
            });
  }

  /// The files in and below a folder that a query would read.
  public List<FileStatus> rowFiles(Location folder) {
    return FolderTree.walk(storage, folder, name -> !Storage.isHidden(name), _ -> true)
        .map(FolderTree::files)
        .orElse(List.of());
  }

  public void requireNoFiles(Location folder) {
    FolderTree.walk(storage, folder, FolderTree::isNoWorkFolder, _ -> true)
        .flatMap(tree -> tree.files().stream().findFirst())
        .ifPresent(
            file -> {
              throw new SkepException(
                  ErrorCode.ALREADY_EXISTS,
                  "The folder %s is not empty (it holds %s); move its files away or choose another name or LOCATION"
                      .formatted(folder, file.location().name()));
            });
  }

  /// Other tables and partitions in or below a folder.
  private List<Occupant> neighbours(TableName table, String partition, Location folder) {
    Location real = storage.canonical(folder);
    return Stream.of(folder, real)
        .distinct()
        .flatMap(
            spelling ->
                catalog.occupants(spelling).stream()
                    .map(
                        other ->
                            new Occupant(
                                other.table(),
                                other.partition(),
                                other.location().rebase(spelling, folder))))
        .filter(
            other ->
                !other.table().equals(table)
                    || !(partition.isEmpty() || partition.equals(other.partition())))
        .toList();
  }

  /// Lists files that are about to be moved.
  private Optional<FolderTree> walk(
      Location root, Predicate<String> wantedName, List<Occupant> neighbours) {
    Set<Location> foreign = neighbours.stream().map(Occupant::location).collect(Collectors.toSet());
    Location real = storage.canonical(root);
    Optional<FolderTree> tree =
        FolderTree.walk(
            storage,
            root,
            wantedName,
            folder ->
                !foreign.contains(folder) && requireNoLink(folder, folder.rebase(root, real)));
    tree.ifPresent(found -> found.folders().forEach(storage::requireWritable));
    return tree;
  }

  private boolean requireNoLink(Location folder, Location expected) {
    Location actual = storage.canonical(folder);
    if (!actual.equals(expected)) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "%s is a link to %s, whose files are not this statement's to remove; remove the link first"
              .formatted(folder, actual));
    }
    return true;
  }

  private void requireNotVital(Location folder) {
    if (work.isVital(folder)) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "%s is, or holds, a root, home or warehouse folder, and will not be emptied; choose a folder of its own"
              .formatted(folder));
    }
  }

  private List<Intent.Move> retire(@Nullable TableName table, FolderTree tree, Location base) {
    List<Intent.Move> moves = new ArrayList<>();
    emptied.addAll(tree.folders());
    for (FileStatus file : tree.files()) {
      Location folder = file.location().parent();
      if (!storage.canRename(folder, base)) {
        throw new SkepException(
            ErrorCode.IO_FAILED,
            "Cannot remove %s: its folder is not writable, or is on another file system than %s"
                .formatted(file.location(), base));
      }
      Location undo =
          undoFolders.computeIfAbsent(new UndoKey(table, base), key -> undoFolder(key, folder));
      Location target = file.location().rebase(base, undo);
      createFolder(target.parent());
      moves.add(Intent.Move.of(file, target));
      removals.put(file.location(), moves.getLast());
    }
    return moves;
  }

  private Location undoFolder(UndoKey key, Location model) {
    Location folder = key.base().child(WorkFolders.UNDO + WorkFolders.nextId());
    needed.add(folder);
    created.put(folder, new Intent.Folder(folder, model));
    edits.add(new Edit.KeepUndo(key.table(), folder, keptUntil));
    return folder;
  }

  List<Edit> edits() {
    List<Edit> all = new ArrayList<>();
    if (undoTime.isPositive()) {
      purged.forEach(undoNotes::forget);
      for (Undoable undoable : undoNotes.undoables(catalog, arrivals.values())) {
        all.add(new Edit.KeepUndoable(undoable, keptUntil));
      }
    }
    all.addAll(edits);
    return all;
  }

  List<String> warnings() {
    return warnings;
  }

  /// Also puts the staged files on stable storage, since the intent must never outlast them.
  Intent intent() {
    staging.sync(arrivals.values());
    return new Intent(
        List.copyOf(tables),
        List.copyOf(created.values()),
        Stream.concat(removals.values().stream(), arrivals.values().stream()).toList(),
        emptied.stream()
            .filter(folder -> !needed.contains(folder))
            .sorted(Comparator.reverseOrder())
            .toList(),
        staging.folders());
  }
}
