package dev.skep.cli;

import dev.skep.storage.StorageProvider;
import dev.skep.thrift.hiveserver.StandInServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;

/// What the launcher runs once, so that the JVM can cache the classes of the workflow runner and of
/// the clients. It writes in the current folder, and reaches only loopback ports that it opens.
public final class Rehearsal {
  private static final String SCRIPT = "SELECT ${NUMBER};\n";
  private static final String WORKFLOW =
      """
      <workflow-app xmlns="uri:oozie:workflow:1.0" name="rehearsal"><start to="choose"/>
        <decision name="choose"><switch>
          <case to="fail">${not fs:exists(wf:appPath())}</case><default to="script"/>
        </switch></decision>
        <action name="script">
          <hive2 xmlns="uri:oozie:hive2-action:1.0">
            <name-node>file://</name-node>
            <prepare><delete path="${output}"/><mkdir path="${output}"/></prepare>
            <configuration><property><name>mapred.job.queue.name</name><value>default</value></property></configuration>
            <jdbc-url>${url}</jdbc-url><script>script.hql</script><param>NUMBER=1</param>
          </hive2>
          <ok to="done"/><error to="fail"/>
        </action>
        <kill name="fail"><message>${wf:errorMessage(wf:lastErrorNode())}</message></kill>
        <end name="done"/>
      </workflow-app>""";

  /// The part that only talks to a server.
  public static final class Client {
    private Client() {}

    public static void main(String[] arguments) throws IOException {
      try (StandInServer server = new StandInServer()) {
        runOn(server);
      }
      System.exit(0);
    }

    private static void runOn(StandInServer server) throws IOException {
      String script = Files.writeString(Path.of("client.hql"), SCRIPT).toString();
      run("beeline", "-u", server.url(), "-n", "user", "-f", script, "--hivevar", "NUMBER=1");
    }
  }

  private Rehearsal() {}

  /// @param arguments those of a command to run first
  public static void main(String[] arguments) throws IOException {
    run(arguments);
    ServiceLoader.load(StorageProvider.class).forEach(StorageProvider::rehearse);
    Path application = Files.createDirectory(Path.of("workflow").toAbsolutePath());
    Path output = Files.createDirectory(application.resolve("output"));
    Files.writeString(application.resolve("script.hql"), SCRIPT);
    Files.writeString(application.resolve("workflow.xml"), WORKFLOW);
    try (StandInServer server = new StandInServer()) {
      Files.writeString(application.resolve("job.properties"), "url=" + server.url());
      Client.runOn(server);
      run("workflow", "run", application.toString(), "-Doutput=" + output);
    }
    System.exit(0);
  }

  private static void run(String... arguments) {
    if (Main.run(arguments) != 0) {
      System.exit(1);
    }
  }
}
