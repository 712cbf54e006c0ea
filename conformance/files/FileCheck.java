import dev.skep.session.Session;
import dev.skep.session.SessionOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// Runs the checks of files, and exits with 1 if one fails.
///
/// Arguments: the shared folder, an empty folder, and optionally `--hive`.
public final class FileCheck {
  private FileCheck() {}

  public static void main(String[] arguments) throws Exception {
    Path shared = Path.of(arguments[0]).toRealPath();
    Path scratch = Path.of(arguments[1]).toRealPath();
    SessionOptions options =
        new SessionOptions(scratch.resolve("data"), "check", Map.of(), Map.of());
    boolean passed;
    try (Session session = Session.open(options, System.err::println)) {
      Skep skep = new Skep(session);
      PublicFiles publicFiles = new PublicFiles(skep, shared.resolve("formats"), scratch);
      HiveFiles hiveFiles = new HiveFiles(skep, shared.resolve("reference/written-by-hive"));
      passed =
          Check.report("public Parquet files", publicFiles.parquet())
              & Check.report("public ORC files", publicFiles.orc())
              & Check.report("tables written by Hive", hiveFiles.checks());
      if (List.of(arguments).contains("--hive")) {
        try (ReadBack hive = new ReadBack(skep, shared.resolve("peers/hive/hive-peer"), scratch)) {
          passed &= Check.report("tables read back by Hive", hive.checks());
        }
      }
    }
    System.exit(passed ? 0 : 1);
  }
}
