package dev.skep.session.compaction;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Field;
import dev.skep.formats.BadFields;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FormatContext;
import dev.skep.formats.acid.EventFormat;
import dev.skep.metastore.Backoff;
import dev.skep.metastore.Column;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.metastore.transaction.Agent;
import dev.skep.metastore.transaction.Compaction;
import dev.skep.metastore.transaction.CompactionQueue;
import dev.skep.metastore.transaction.Heartbeat;
import dev.skep.metastore.transaction.LockPart;
import dev.skep.metastore.transaction.Operation;
import dev.skep.metastore.transaction.TableFolder;
import dev.skep.metastore.transaction.TransactionStore;
import dev.skep.metastore.transaction.ValidWriteIds;
import dev.skep.session.catalog.Folders;
import dev.skep.session.catalog.Guards;
import dev.skep.session.catalog.SchemaFiles;
import dev.skep.session.command.StatementContext;
import dev.skep.session.settings.TransactionSettings;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import dev.skep.tables.Change;
import dev.skep.tables.Snapshot;
import dev.skep.tables.Staging;
import dev.skep.tables.acid.AcidFiles;
import dev.skep.tables.acid.AcidKind;
import dev.skep.tables.compaction.EventMerger;
import dev.skep.tables.compaction.FileMerger;
import dev.skep.tables.compaction.Merge;
import dev.skep.tables.compaction.NewFolders;
import dev.skep.tables.format.FileFormats;
import dev.skep.tables.format.StoredAs;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Carries out compactions, each in a transaction of its own. The folders that it writes have that
/// transaction's id in their names, so all readers take them up at its commit, or never.
record Worker(StatementContext context) {
  static final String LOST = "Its worker ended before it was done";

  private static final Pattern NAME = Pattern.compile(".*-skep(\\d{1,18})");

  /// Whether a Skep took the compaction and no longer works on it.
  ///
  /// @param open the transactions that were open after the compaction was looked at
  static boolean isLost(Compaction compaction, Set<Long> open) {
    Matcher name = NAME.matcher(compaction.work().worker());
    return compaction.state() == Compaction.State.WORKING
        && name.matches()
        && !open.contains(Long.parseLong(name.group(1)));
  }

  /// Does nothing if another worker has it. A failure is recorded, and thrown.
  void run(Compaction requested) {
    TransactionStore store = context.tables().metastore().transactions();
    CompactionQueue queue = store.compactions();
    Agent agent = Agent.ofThisProcess(context.session().user(), "compaction " + requested.id());
    Duration life = TransactionSettings.life(context.settings());
    long transaction = store.open(agent, TransactionStore.Kind.COMPACTION, life);
    boolean isOurs = false;
    try (Heartbeat _ =
        new Heartbeat(
            store,
            transaction,
            life,
            lost -> context.activity().cancellation().cancel(lost.detail()))) {
      awaitLock(store, transaction, agent, requested.folder());
      isOurs = queue.claim(requested, agent.host() + "-skep" + transaction);
      if (isOurs) {
        compact(requested, transaction, store);
        queue.markCompacted(requested);
      }
    } catch (RuntimeException | VirtualMachineError failure) {
      SkepException error = context.warehouse().report(failure);
      try {
        if (isOurs) {
          queue.markFailed(requested, error.code() == ErrorCode.CANCELLED ? LOST : error.detail());
        }
      } finally {
        store.abandon(transaction);
      }
      throw error;
    }
    store.commit(transaction);
  }

  /// Keeps Hive from dropping the folder meanwhile, and holds up no writer.
  private static void awaitLock(
      TransactionStore store, long transaction, Agent agent, TableFolder folder) {
    TableName table = folder.table();
    LockPart part =
        new LockPart(
            table.database(),
            table.table(),
            folder.partition(),
            LockPart.Mode.SHARED_READ,
            Operation.READ);
    TransactionStore.Grant grant = store.lock(transaction, agent, List.of(part));
    for (Backoff backoff = new Backoff(); !grant.isHeld() && !store.isHeld(grant.lock()); ) {
      backoff.pause();
    }
  }

  private void compact(Compaction compaction, long transaction, TransactionStore store) {
    TableFolder name = compaction.folder();
    ValidWriteIds valid = store.validWriteIds(name.table(), store.snapshot());
    try (Snapshot snapshot = context.tables().snapshot()) {
      FolderView view =
          FolderView.of(name, valid, snapshot, context.storage())
              .orElseThrow(() -> Guards.invalid("%s is gone, or is not transactional", name));
      store.compactions().begin(compaction, transaction, view.highestWriteId());
      boolean isMajor = Compact.supported(compaction.type().name()) == Compaction.Type.MAJOR;
      Optional<Merge> merge = Merge.of(view.settled(), isMajor, transaction);
      if (merge.isPresent() && !write(view, merge.get(), snapshot, mayJoinFiles(view))) {
        write(view, merge.get(), snapshot, false);
      }
    }
  }

  /// A joined file is not sorted, has no header, and has only the table's columns.
  private static boolean mayJoinFiles(FolderView view) {
    StorageDescriptor storage = view.descriptor();
    StorageFormat format = storage.format();
    return storage.bucketing().sortedBy().isEmpty()
        && storage.columns().equals(view.table().storage().columns())
        && StoredAs.readBy(format.inputFormat())
            .filter(usual -> usual.serde().equals(format.serde()))
            .isPresent()
        && Stream.of(format.serdeParameters(), view.table().parameters())
            .flatMap(properties -> properties.keySet().stream())
            .noneMatch(key -> key.startsWith("skip."));
  }

  /// @return false, having changed nothing, if some fields did not parse and so would be lost
  private boolean write(FolderView view, Merge merge, Snapshot snapshot, boolean joins) {
    Table table = view.table();
    BadFields badFields = new BadFields();
    FormatContext formats = context.formats().withFiles(snapshot).withBadFields(badFields);
    FileFormat format =
        FileFormats.of(SchemaFiles.inlined(table, context), view.descriptor(), context.functions());
    List<Field> columns = Column.fields(table.storage().columns());
    try (Staging staging = context.tables().stage()) {
      NewFolders output = new NewFolders(staging, view.location(), Folders.of(table.storage()));
      if (AcidKind.of(table) == AcidKind.INSERT_ONLY) {
        new FileMerger(format, columns, view.descriptor().bucketing().hasBuckets(), joins, formats)
            .write(merge, output);
        if (!badFields.isEmpty()) {
          return false;
        }
      } else if (format instanceof EventFormat events) {
        AcidFiles files = new AcidFiles(events, view.name().partition(), view.valid(), snapshot);
        new EventMerger(files, columns, formats).write(merge, output);
      } else {
        throw Guards.invalid("%s is not stored as ORC, so it cannot be compacted", view.name());
      }
      context.tables().commit(staging, change -> publish(change, view, merge, output));
      return true;
    }
  }

  private static void publish(Change change, FolderView view, Merge merge, NewFolders output) {
    TableName name = view.name().table();
    Optional<Table> table = change.catalog().findTable(name);
    boolean isInPlace =
        table
            .filter(now -> now.storage().columns().equals(view.table().storage().columns()))
            .flatMap(now -> FolderView.descriptor(change.catalog(), now, view.name().partition()))
            .filter(now -> Folders.of(now).equals(view.location()))
            .isPresent();
    if (isInPlace) {
      change.touch(name);
      Set<Location> present =
          change.rowFiles(view.location()).stream()
              .map(FileStatus::location)
              .collect(Collectors.toSet());
      isInPlace = merge.files().map(FileStatus::location).allMatch(present::contains);
    }
    if (!isInPlace) {
      throw Guards.invalid(
          "%s was dropped, moved or altered while it was being compacted", view.name());
    }
    output.publish(change);
  }
}
