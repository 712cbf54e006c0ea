import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;

/// Times two metastores through Hive's own client. Arguments: Skep's URI, and Hive's.
@SuppressWarnings("deprecation")
class MetastoreBenchmark {
  private static final int ROUNDS = Integer.getInteger("rounds", 5);
  private static final int WARM_UP_ROUNDS = Integer.getInteger("warmup", 2);
  private static final int DAYS = 100;
  private static final int SHOPS = 100;
  private static final int BATCH = 500;
  private static final int COLUMNS = 10;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /// In milliseconds.
  ///
  /// @param client the CPU time of the calling thread, which no server can shorten
  private record Timing(double elapsed, double client) {}

  private final HiveMetaStoreClient client;
  private final Map<String, List<Timing>> timings = new LinkedHashMap<>();

  private MetastoreBenchmark(String uri) throws Exception {
    Configuration configuration = MetastoreConf.newMetastoreConf();
    configuration.set("metastore.thrift.uris", uri);
    client = new HiveMetaStoreClient(configuration);
  }

  public static void main(String[] arguments) throws Exception {
    MetastoreBenchmark skep = new MetastoreBenchmark(arguments[0]);
    MetastoreBenchmark hive = new MetastoreBenchmark(arguments[1]);
    for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
      for (MetastoreBenchmark each : List.of(hive, skep)) {
        if (round == WARM_UP_ROUNDS) {
          each.timings.clear();
        }
        settle();
        each.round("sales" + round);
        System.err.println((each == hive ? "Hive" : "Skep") + ", so far:" + each.medians());
      }
    }
    System.out.println(
        "| Call | Hive (ms) | Skep (ms) | Ratio | Client alone (ms) | Its bound on the ratio |");
    System.out.println("|---|--:|--:|--:|--:|--:|");
    for (String call : skep.timings.keySet()) {
      double theirs = hive.median(call, Timing::elapsed);
      double ours = skep.median(call, Timing::elapsed);
      double client = skep.median(call, Timing::client);
      System.out.printf(
          "| %s | %.2f | %.2f | %.1f | %.2f | %.1f |%n",
          call, theirs, ours, theirs / ours, client, theirs / client);
    }
  }

  /// So that neither server's turn pays for the other's unwritten folders and its compiler.
  private static void settle() throws Exception {
    new ProcessBuilder("sync").start().waitFor();
    Thread.sleep(1000);
  }

  private void round(String name) throws Exception {
    Table table = table(name);
    client.createTable(table);
    List<Partition> partitions = new ArrayList<>();
    for (int i = 0; i < DAYS * SHOPS; i++) {
      List<String> values = List.of(Integer.toString(i / SHOPS), "shop" + i % SHOPS);
      partitions.add(
          new Partition(values, "default", name, 0, 0, table.getSd().deepCopy(), Map.of()));
    }
    time("Add 10,000 partitions", partitions.size(), () -> add(partitions));
    Callable<Integer> list = () -> client.listPartitions("default", name, (short) -1).size();
    time("List them, the first time", partitions.size(), list);
    time("List them again", partitions.size(), list);
    for (int day = 0; day < DAYS; day += 5) {
      String filter = "day >= %d and day < %d and shop != \"none\"".formatted(day, day + 1);
      time(
          "Filter 100 of them",
          SHOPS,
          () -> client.listPartitionsByFilter("default", name, filter, (short) -1).size());
    }
    for (int i = 0; i < 500; i++) {
      time(
          "`get_table_req`", COLUMNS, () -> client.getTable("default", name).getSd().getColsSize());
    }
  }

  private int add(List<Partition> partitions) throws Exception {
    int added = 0;
    for (int from = 0; from < partitions.size(); from += BATCH) {
      added += client.add_partitions(partitions.subList(from, from + BATCH));
    }
    return added;
  }

  private static Table table(String name) {
    StorageDescriptor storage = new StorageDescriptor();
    for (int i = 0; i < COLUMNS; i++) {
      storage.addToCols(new FieldSchema("column" + i, i % 2 == 0 ? "bigint" : "string", null));
    }
    storage.setInputFormat("org.apache.hadoop.hive.ql.io.orc.OrcInputFormat");
    storage.setOutputFormat("org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat");
    storage.setSerdeInfo(
        new SerDeInfo(null, "org.apache.hadoop.hive.ql.io.orc.OrcSerde", Map.of()));
    Table table = new Table();
    table.setDbName("default");
    table.setTableName(name);
    table.setTableType("EXTERNAL_TABLE");
    table.putToParameters("EXTERNAL", "TRUE");
    table.setSd(storage);
    table.addToPartitionKeys(new FieldSchema("day", "int", null));
    table.addToPartitionKeys(new FieldSchema("shop", "string", null));
    return table;
  }

  private void time(String call, int expected, Callable<Integer> work) throws Exception {
    long cpu = THREADS.getCurrentThreadCpuTime();
    long start = System.nanoTime();
    int count = work.call();
    Timing timing =
        new Timing(
            (System.nanoTime() - start) / 1e6, (THREADS.getCurrentThreadCpuTime() - cpu) / 1e6);
    timings.computeIfAbsent(call, _ -> new ArrayList<>()).add(timing);
    if (count != expected) {
      throw new IllegalStateException(call + " gave " + count + ", not " + expected);
    }
  }

  private String medians() {
    StringBuilder text = new StringBuilder();
    timings
        .keySet()
        .forEach(
            call -> text.append(" %s %.2f ms;".formatted(call, median(call, Timing::elapsed))));
    return text.toString();
  }

  private double median(String call, ToDoubleFunction<Timing> part) {
    double[] sorted = timings.get(call).stream().mapToDouble(part).sorted().toArray();
    return sorted[sorted.length / 2];
  }
}
