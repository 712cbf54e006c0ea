package dev.skep.benchmarks.suite;

import com.google.inject.matcher.Matchers;
import com.google.inject.spi.ProvisionListener;
import io.trino.execution.TaskManagerConfig;
import io.trino.operator.DirectExchangeClientConfig;
import io.trino.plugin.hive.HivePlugin;
import io.trino.server.testing.TestingTrinoServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/// One Trino node on loopback, with the Hive connector over a file metastore.
public final class TrinoEngine extends JdbcEngine {
  /// The embeddable server fixes its threads and buffers at test sizes; this restores Trino's own
  /// defaults.
  private static final class ProductionDefaults implements ProvisionListener {
    @Override
    public <T> void onProvision(ProvisionInvocation<T> invocation) {
      Object provided = invocation.provision();
      if (provided instanceof TaskManagerConfig tasks) {
        var defaults = new TaskManagerConfig();
        tasks
            .setTaskConcurrency(defaults.getTaskConcurrency())
            .setMaxWorkerThreads(String.valueOf(defaults.getMaxWorkerThreads()))
            .setMinWriterCount(defaults.getMinWriterCount());
      } else if (provided instanceof DirectExchangeClientConfig exchange) {
        var defaults = new DirectExchangeClientConfig();
        exchange
            .setMaxBufferSize(defaults.getMaxBufferSize())
            .setClientThreads(String.valueOf(defaults.getClientThreads()));
      }
    }
  }

  public TrinoEngine(Path scratch) throws SQLException {
    super(start(scratch));
    execute("CREATE SCHEMA bench");
  }

  private static Connection start(Path scratch) throws SQLException {
    long heapMb = Runtime.getRuntime().maxMemory() >> 20;
    var builder =
        TestingTrinoServer.builder()
            .setAdditionalModule(
                binder -> binder.bindListener(Matchers.any(), new ProductionDefaults()));
    TestingTrinoServer server =
        builder
            .setProperties(
                Map.of(
                    "query.max-memory", heapMb + "MB",
                    "query.max-memory-per-node", heapMb * 3 / 4 + "MB",
                    "memory.heap-headroom-per-node", heapMb / 5 + "MB",
                    "query.max-history", "10"))
            .build();
    server.installPlugin(new HivePlugin());
    server.createCatalog(
        "hive",
        "hive",
        Map.of(
            "hive.metastore", "file",
            "hive.metastore.catalog.dir", "local://" + scratch.resolve("metastore"),
            "hive.metastore-cache-ttl", "1h",
            "hive.compression-codec", "SNAPPY",
            "hive.collect-column-statistics-on-write", "false",
            "fs.local.enabled", "true",
            "local.location", "/"));
    return DriverManager.getConnection(
        "jdbc:trino://127.0.0.1:" + server.getAddress().getPort() + "/hive/bench", "bench", null);
  }

  @Override
  public void register(Table table) throws SQLException {
    String format =
        table.isText() ? "'TEXTFILE', textfile_field_separator = '|'" : "'" + table.format() + "'";
    execute(
        "CREATE TABLE %s %s WITH (external_location = 'local://%s', format = %s)"
            .formatted(
                table.name(),
                table.columnList().replace(" STRING", " VARCHAR"),
                table.folder(),
                format));
  }

  @Override
  public void analyze(Table table) throws SQLException {
    execute("ANALYZE " + table.name());
  }
}
