package dev.skep.metastore.transaction;

import dev.skep.metastore.Machine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Who has opened a transaction or asked for a lock.
///
/// @param user as the client says, like `host`
/// @param info free text. Skep's own tells its process, so that its death can be noticed at once
/// @param login the user whom the service knows the client to be
public record Agent(String user, String host, String info, String login) {
  private static final Pattern SKEP = Pattern.compile("skep (\\d{1,18})@(\\S+).*", Pattern.DOTALL);

  /// @param activity what the process is doing, such as a query's id
  public static Agent ofThisProcess(String user, String activity) {
    String info =
        "skep %d@%s %s".formatted(ProcessHandle.current().pid(), Machine.identity(), activity);
    return new Agent(user, Machine.name(), info, user);
  }

  /// The start of `info` that tells a Skep's process; empty for any other client.
  public String process() {
    Matcher skep = SKEP.matcher(info);
    return skep.matches() ? info.substring(0, skep.end(2)) : "";
  }

  /// Whether it is a Skep of this machine that no longer runs.
  public boolean isDead() {
    Matcher skep = SKEP.matcher(info);
    return skep.matches() && Machine.hasLost(skep.group(2), Long.parseLong(skep.group(1)));
  }
}
