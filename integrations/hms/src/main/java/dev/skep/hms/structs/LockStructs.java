package dev.skep.hms.structs;

import static java.util.Objects.requireNonNullElse;

import dev.skep.metastore.transaction.Agent;
import dev.skep.metastore.transaction.LockEntry;
import dev.skep.metastore.transaction.LockPart;
import dev.skep.metastore.transaction.Operation;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.DataOperationType;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockLevel;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.ShowLocksResponseElement;
import org.jspecify.annotations.Nullable;

/// Locks as Hive sends them.
public final class LockStructs {
  private static final int MAX_HOST_LENGTH = 128;
  private static final Pattern HOST_AND_PROCESS = Pattern.compile("(\\S*) (skep \\d+@\\S+)");

  private LockStructs() {}

  public static LockComponent toStruct(LockPart part) {
    LockLevel level =
        part.table().isEmpty()
            ? LockLevel.DB
            : part.partition().isEmpty() ? LockLevel.TABLE : LockLevel.PARTITION;
    LockComponent struct =
        new LockComponent(LockType.valueOf(part.mode().name()), level, part.database());
    struct.setTablename(orNull(part.table()));
    struct.setPartitionname(orNull(part.partition()));
    struct.setOperationType(toStruct(part.operation()));
    struct.setIsTransactional(true);
    return struct;
  }

  /// Only a write to a transactional table counts as one.
  public static LockPart fromStruct(LockComponent struct) {
    boolean counts = !struct.isSetIsTransactional() || struct.isIsTransactional();
    return new LockPart(
        struct.getDbname(),
        requireNonNullElse(struct.getTablename(), ""),
        requireNonNullElse(struct.getPartitionname(), ""),
        LockPart.Mode.valueOf(struct.getType().name()),
        counts ? fromStruct(struct.getOperationType()) : Operation.READ);
  }

  public static DataOperationType toStruct(Operation operation) {
    return switch (operation) {
      case READ -> DataOperationType.SELECT;
      case INSERT -> DataOperationType.INSERT;
      case UPDATE, OVERWRITE -> DataOperationType.UPDATE;
      case DELETE -> DataOperationType.DELETE;
    };
  }

  public static Operation fromStruct(@Nullable DataOperationType type) {
    return switch (type) {
      case INSERT -> Operation.INSERT;
      case UPDATE -> Operation.UPDATE;
      case DELETE -> Operation.DELETE;
      case SELECT, UNSET, NO_TXN -> Operation.READ;
      case null -> Operation.READ;
    };
  }

  /// @param index that of one of the lock's parts
  public static ShowLocksResponseElement toElement(LockEntry lock, int index) {
    LockPart part = lock.parts().get(index);
    ShowLocksResponseElement element =
        new ShowLocksResponseElement(
            lock.id(),
            part.database(),
            lock.isHeld() ? LockState.ACQUIRED : LockState.WAITING,
            LockType.valueOf(part.mode().name()),
            lock.renewed(),
            lock.agent().user(),
            lock.agent().host());
    element.setLockIdInternal(index + 1L);
    element.setTablename(orNull(part.table()));
    element.setPartname(orNull(part.partition()));
    element.setAgentInfo(lock.agent().info());
    element.setTxnid(lock.transaction());
    if (lock.isHeld()) {
      element.setAcquiredat(lock.requested());
    } else {
      element.setBlockedByExtId(lock.blocker());
      element.setBlockedByIntId(1);
    }
    return element;
  }

  /// Oldest first.
  public static List<LockEntry> fromElements(List<ShowLocksResponseElement> elements) {
    return elements.stream()
        .collect(
            Collectors.groupingBy(
                ShowLocksResponseElement::getLockid, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(LockStructs::fromParts)
        .toList();
  }

  private static LockEntry fromParts(List<ShowLocksResponseElement> parts) {
    ShowLocksResponseElement first = parts.getFirst();
    long blocker =
        parts.stream()
            .mapToLong(ShowLocksResponseElement::getBlockedByExtId)
            .filter(id -> id > 0)
            .findFirst()
            .orElse(-1);
    return new LockEntry(
        first.getLockid(),
        first.getTxnid(),
        agent(first.getUser(), first.getHostname(), first.getAgentInfo(), first.getUser()),
        parts.stream()
            .map(
                part ->
                    new LockPart(
                        part.getDbname(),
                        requireNonNullElse(part.getTablename(), ""),
                        requireNonNullElse(part.getPartname(), ""),
                        LockPart.Mode.valueOf(part.getType().name()),
                        Operation.READ))
            .toList(),
        first.getAcquiredat(),
        first.getLastheartbeat(),
        first.getState() == LockState.ACQUIRED ? 0 : blocker);
  }

  /// Hive keeps no agent info with a transaction, so its process is sent as part of its host.
  public static String hostAndProcess(Agent agent) {
    String process = agent.process().isEmpty() ? "" : " " + agent.process();
    int room = Math.clamp(MAX_HOST_LENGTH - process.length(), 0, agent.host().length());
    return agent.host().substring(0, room) + process;
  }

  public static Agent agent(String user, String host, @Nullable String info, String login) {
    String told = requireNonNullElse(info, "");
    Matcher both = HOST_AND_PROCESS.matcher(host);
    return both.matches()
        ? new Agent(
            user, both.group(1), told.startsWith(both.group(2)) ? told : both.group(2), login)
        : new Agent(user, host, told, login);
  }

  public static @Nullable String orNull(String name) {
    return name.isEmpty() ? null : name;
  }
}
