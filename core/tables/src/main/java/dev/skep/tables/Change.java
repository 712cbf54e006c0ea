package dev.skep.tables;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.error.StopSignal;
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
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Collects what one commit is to do. Nothing happens until it commits, and all that could make it
/// fail afterwards is checked here.
public final class Change {
  private final CatalogSnapshot catalog;
  private final Storage storage;
  private final WorkFolders work;
  private final Staging staging;
  private final Duration undoTime;
  private final Survey survey;
  private final FilePlan plan;
  private final Ownership ownership;
  private final UndoFolders undo;
  private final FolderMoves whole;

  private final List<Edit> edits = new ArrayList<>();
  private final Map<TableName, Table> altered = new HashMap<>();
  private final Set<TableName> tables = new LinkedHashSet<>();
  private final Set<TableName> touched = new HashSet<>();
  private final Set<TableName> purged = new HashSet<>();
  private final List<String> warnings = new ArrayList<>();
  private final Set<TableName> locked = new HashSet<>();
  private final List<Runnable> setbacks = new ArrayList<>();
  private final UndoNotes undoNotes = new UndoNotes();

  Change(
      CatalogSnapshot catalog,
      CommitLog log,
      WorkFolders work,
      Staging staging,
      Duration undoTime) {
    this.catalog = catalog;
    this.storage = work.storage();
    this.work = work;
    this.staging = staging;
    this.undoTime = undoTime;
    survey = new Survey(log, catalog);
    plan = new FilePlan(storage, survey);
    ownership = new Ownership(catalog, work, survey);
    undo = new UndoFolders(plan, survey, edits::add, Instant.now().plus(undoTime));
    whole = new FolderMoves(storage, survey, plan, staging, undo);
  }

  /// The catalog before this change.
  public CatalogSnapshot catalog() {
    return catalog;
  }

  /// A table as this change's edits so far leave it.
  public Table edited(TableName name) {
    return Objects.requireNonNullElseGet(altered.get(name), () -> catalog.table(name));
  }

  public void edit(Edit edit) {
    edits.add(edit);
    if (edit instanceof Edit.CreateTable(Table table)) {
      touched.add(table.name());
      tables.add(table.name());
    } else if (edit instanceof Edit.AlterTable(TableName name, Table table)) {
      tables.addAll(List.of(name, table.name()));
      altered.put(table.name(), table);
    } else if (edit instanceof Edit.PutPartition put) {
      tables.add(put.table());
    } else if (edit instanceof Edit.DropPartition drop) {
      tables.add(drop.table());
    }
  }

  /// Makes the commit depend on the table's being unchanged, and makes it count as a change of the
  /// table.
  public void touch(TableName table) {
    tables.add(table);
    if (touched.add(table)) {
      edits.add(new Edit.TouchTable(table));
    }
  }

  /// Says that the caller looks at a table's folders by itself, so earlier commits must have put
  /// its files in place.
  public void inspect(TableName table) {
    tables.add(table);
  }

  /// Asks for the metastore's exclusive lock on a table around the commit, as other engines that
  /// change it expect.
  public void lock(TableName table) {
    locked.add(table);
  }

  public Set<TableName> locked() {
    return Set.copyOf(locked);
  }

  /// Whether staged files have yet to appear in an object store. If so, the change is described
  /// again once they have.
  public boolean awaitsUploads() {
    return staging.held().areUnpublished();
  }

  /// Runs `action` if it becomes certain that this description will never be committed.
  public void onSetback(Runnable action) {
    setbacks.add(action);
  }

  void setBack() {
    setbacks.forEach(action -> StopSignal.shield(() -> CleanUp.attempt(action)));
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  /// Says which folders are about to be changed, so that remote ones are looked at side by side.
  ///
  /// @param emptying whether their files are to go
  public void lookAhead(Collection<Location> folders, boolean emptying) {
    survey.lookAhead(folders, emptying);
  }

  /// Sees to it that a folder exists afterwards.
  public void createFolder(Location folder) {
    survey.note(folder);
    plan.createFolder(folder);
  }

  /// Whether this change has seen to a folder already.
  public boolean isCreated(Location folder) {
    return plan.isNeeded(folder);
  }

  /// Whether a folder was missing, so that this change makes it.
  public boolean isNew(Location folder) {
    return plan.isNew(folder);
  }

  /// Makes a file of text under a name that is free.
  public void writeFile(String text, Location target) {
    placeFile(staging.writeNear(target, text), target);
  }

  /// Moves files into a folder, which exists afterwards even if there are none.
  public void addFiles(List<FileStatus> files, Location folder) {
    whole.fill(folder, files);
    createFolder(folder);
    files.forEach(file -> addFile(file, folder));
  }

  /// Moves a file into a folder, where it gets `_copy_N` in its name if the name is taken.
  public void addFile(FileStatus file, Location folder) {
    Optional<FileStatus> held = staging.held().resolve(file);
    if (held.isEmpty()) {
      boolean mayClash = !staging.hasOwnName(file.location());
      Predicate<Location> isTaken =
          place ->
              plan.isArriving(place)
                  || (mayClash && !plan.isLeaving(place) && survey.isTaken(place));
      placeFile(file, FilePlan.freeName(folder, file.location().name(), isTaken));
    } else if (file.location().parent().equals(folder)) {
      survey.note(folder);
      plan.bring(held.get(), file.location());
    } else {
      throw new SkepException(
          ErrorCode.WRITE_CONFLICT,
          "Another statement moved %s to %s while this one ran; run this one again"
              .formatted(file.location().parent(), folder));
    }
  }

  /// Moves a file to a name that is free. From another store it is copied, and stays there too.
  public void placeFile(FileStatus file, Location target) {
    Location folder = target.parent();
    createFolder(folder);
    survey.requireWritable(List.of(folder));
    if (!staging.hasOwnName(file.location())) {
      survey.noteInside(file.location());
    }
    boolean canMove = survey.canRename(file.location().parent(), folder);
    plan.bring(canMove ? file : staging.copy(storage, file, folder), target);
  }

  /// Moves a file, or a folder with all in it, to a name that is free.
  public void move(Location from, Location to) {
    ownership.requireRemovable(from);
    requireOneStore(from.parent(), to.parent());
    storage
        .status(from)
        .ifPresentOrElse(file -> placeFile(file, to), () -> moveTree(from, to, List.of()));
  }

  /// Removes a file, or a folder with all in it, whoever's it is. No undo brings it back.
  public void discard(Location place) {
    ownership.requireRemovable(place);
    storage.status(place).ifPresentOrElse(file -> removeFile(null, file), () -> discardTree(place));
  }

  private void discardTree(Location folder) {
    ownership
        .walk(folder, FolderTree::isNoWorkFolder, List.of())
        .ifPresent(tree -> undo.takeFiles(null, tree, work.baseBeside(folder)));
  }

  /// Refuses the metastore's files and the work folders.
  public void requireNotInternal(Location place) {
    if (work.isInternal(place)) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, place + " is among Skep's own files; choose another path");
    }
  }

  /// Puts files, perhaps none, in the place of the rows of a table or partition.
  ///
  /// @param partition its name, or empty for the table
  public void replace(TableName table, String partition, Location folder, List<FileStatus> files) {
    touch(table);
    if (survey.isKnownMissing(folder)) {
      undoNotes.removed(table, partition, folder, Optional.empty(), List.of());
    } else if (!plan.isRetired(folder)) {
      empty(table, partition, folder, files);
    }
    addFiles(files, folder);
  }

  private void empty(
      TableName table, String partition, Location folder, List<FileStatus> successors) {
    ownership.requireNotVital(folder);
    List<Occupant> neighbours = ownership.neighbours(table, partition, folder);
    Location base = work.baseFor(folder, rootOf(table));
    Optional<Location> kept =
        neighbours.isEmpty() ? whole.swap(table, folder, base, successors) : Optional.empty();
    Optional<FolderTree> rows =
        kept.isPresent()
            ? Optional.empty()
            : ownership.walk(folder, Change::isRowsOrChecksum, neighbours);
    undoNotes.removed(
        table, partition, folder, kept, undo.takeFiles(table, rows.orElse(FolderTree.EMPTY), base));
  }

  static boolean isRowsOrChecksum(String name) {
    return FolderTree.isRead(name) || name.endsWith(".crc");
  }

  private Location rootOf(TableName table) {
    return Location.parse(Objects.requireNonNull(catalog.table(table).storage().location()));
  }

  /// Removes the files of a folder that belongs to no table.
  public void emptyDirectory(Location folder) {
    ownership.requireNoRoot(folder);
    List<Occupant> occupants = catalog.occupants(folder, storage);
    if (!occupants.isEmpty()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "%s holds the files of the table %s; write to the table itself, or choose another folder"
              .formatted(folder, occupants.getFirst().table()));
    }
    survey.requireWritable(List.of(folder));
    discardTree(folder);
    createFolder(folder);
  }

  /// Removes the folder of a table or partition, with all in it that is no other's. A bucket is
  /// only emptied. Call it before [#drop].
  public void remove(TableName table, String partition, Location folder) {
    touch(table);
    List<Occupant> neighbours = ownership.neighbours(table, partition, folder);
    Optional<String> reason = ownership.reasonToKeep(folder, neighbours);
    if (reason.isPresent()) {
      warn("The files in %s were kept, since %s".formatted(folder, reason.get()));
    } else if (!plan.isRetired(folder)) {
      Location root = rootOf(table);
      Location base =
          root.contains(folder.parent()) ? work.baseFor(folder, root) : work.baseBeside(folder);
      Optional<Location> kept =
          neighbours.isEmpty() ? whole.drop(table, folder, base) : Optional.empty();
      if (kept.isPresent()) {
        undoNotes.removed(table, partition, folder, kept, List.of());
      } else {
        ownership
            .walk(folder, FolderTree::isNoWorkFolder, neighbours)
            .map(tree -> undo.takeFiles(table, tree, base))
            .ifPresent(moves -> undoNotes.removed(table, partition, folder, kept, moves));
      }
    }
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

  /// Removes one file, which no undo brings back.
  ///
  /// @param table whose purge deletes it, if any's
  public void removeFile(@Nullable TableName table, FileStatus file) {
    Location folder = file.location().parent();
    survey.noteInside(file.location());
    undo.takeFiles(
        table,
        new FolderTree(List.of(file), List.of()),
        table == null ? work.baseFor(folder) : work.baseFor(folder, rootOf(table)));
  }

  /// Brings back all that is in a folder which was removed whole.
  public void restore(Location kept, Location folder) {
    FolderTree tree =
        survey
            .walk(kept, FolderTree::isNoWorkFolder, FolderTree.withoutLinks(storage, kept))
            .orElseThrow(
                () ->
                    new SkepException(
                        ErrorCode.FILE_NOT_FOUND,
                        "The removed folder %s is gone, so nothing was brought back"
                            .formatted(kept)));
    whole.rename(kept, folder);
    tree.folders().forEach(each -> createFolder(each.rebase(kept, folder)));
    tree.files().forEach(file -> addFile(file, file.location().parent().rebase(kept, folder)));
    plan.removeIfEmpty(tree.folders());
  }

  /// Deletes for good, once no query reads them, the files that this change has removed from a
  /// table so far and those of earlier ones.
  public void purge(TableName table) {
    purged.add(table);
    edits.add(new Edit.PurgeUndo(table));
  }

  /// What this change removes from now on is deleted as soon as no query reads it.
  public void keepNothing() {
    undo.keepNothing();
  }

  public void removeIfEmpty(Location folder) {
    if (!work.isVital(folder)) {
      plan.removeIfEmpty(List.of(folder));
    }
  }

  /// Moves the files of a table or partition to a folder that must hold none.
  public void moveFolder(TableName table, String partition, Location from, Location to) {
    touch(table);
    ownership.requireNotVital(from);
    requireNoFiles(to);
    requireOneStore(from, to);
    moveTree(from, to, ownership.neighbours(table, partition, from));
  }

  private void requireOneStore(Location from, Location to) {
    if (!survey.canRename(from, to)) {
      throw new SkepException(
          ErrorCode.IO_FAILED,
          "Cannot move %s to %s: they are on different file systems, or one is not writable"
              .formatted(from, to));
    }
  }

  private void moveTree(Location from, Location to, List<Occupant> neighbours) {
    // Work folders must stay where the metastore knows them.
    AtomicBoolean holdsOthers = new AtomicBoolean(!neighbours.isEmpty());
    Predicate<String> isOwn =
        name -> {
          holdsOthers.compareAndSet(false, !FolderTree.isNoWorkFolder(name));
          return FolderTree.isNoWorkFolder(name);
        };
    FolderTree tree = ownership.walk(from, isOwn, neighbours).orElse(FolderTree.EMPTY);
    if (!holdsOthers.get() && !tree.files().isEmpty() && storage.status(from).isEmpty()) {
      whole.rename(from, to);
    }
    createFolder(to);
    tree.folders().forEach(folder -> createFolder(folder.rebase(from, to)));
    tree.files().forEach(file -> plan.bring(file, file.location().rebase(from, to)));
    plan.removeIfEmpty(tree.folders());
  }

  /// The files in and below a folder that a query would read.
  public List<FileStatus> rowFiles(Location folder) {
    return survey.walk(folder, FolderTree::isRead, _ -> true).orElse(FolderTree.EMPTY).files();
  }

  public void requireNoFiles(Location folder) {
    List<FileStatus> files =
        survey.walk(folder, FolderTree::isNoWorkFolder, _ -> true).orElse(FolderTree.EMPTY).files();
    if (!files.isEmpty()) {
      throw new SkepException(
          ErrorCode.ALREADY_EXISTS,
          "The folder %s is not empty (it holds %s); move its files away or choose another name or LOCATION"
              .formatted(folder, files.getFirst().location().name()));
    }
  }

  /// Those that it has been given so far.
  public List<Edit> edits() {
    return List.copyOf(edits);
  }

  /// Those that it makes, alters, touches or inspects.
  public List<TableName> tables() {
    return List.copyOf(tables);
  }

  /// Whether this change must be described again once an earlier commit's files are in place.
  /// Appends of new files never wait for each other, and claims are never waited for.
  boolean mustFollow(Intent earlier) {
    return earlier.claimed().isEmpty()
        && !(plan.onlyAdds() && !survey.hasLookedInside() && FilePlan.onlyAdds(earlier))
        && (!Collections.disjoint(tables, earlier.tables()) || survey.overlaps(earlier));
  }

  Draft draft() {
    List<Edit> all = new ArrayList<>(staging.held().settlement(catalog));
    if (undoTime.isPositive()) {
      purged.forEach(undoNotes::forget);
      for (Undoable undoable : undoNotes.undoables(catalog, plan.arrivals())) {
        all.add(new Edit.KeepUndoable(undoable, undo.keptUntil()));
      }
    }
    all.addAll(edits);
    boolean purges = !purged.isEmpty() || !undo.keptUntil().isAfter(Instant.now());
    return new Draft(
        catalog.version(),
        all,
        plan.intent(tables(), staging.folders()),
        purges ? List.copyOf(undo.all()) : List.of(),
        warnings);
  }
}
