package dev.skep.engine.write;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.memory.MemoryBudget;
import dev.skep.columns.memory.Reservation;
import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.evaluate.Selection;
import dev.skep.engine.hash.Grouping;
import dev.skep.engine.hash.KeyIndex;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.WriteTarget;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.FormatContext;
import dev.skep.storage.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Writes rows to staged files. An unpartitioned table gets a file from each driver; otherwise
/// drivers share one file for each partition and bucket.
public final class FileWriting implements Sink {
  private final PhysicalPlan.Write plan;
  private final WriteTarget target;
  private final FormatContext formats;
  private final Reservation memory;

  /// The dynamic partition columns and the bucket's number.
  private final List<DataType> keyTypes;

  /// By their keys' values, or by the driver's writer if there are no keys.
  private final Map<Object, OutputFile> files = new LinkedHashMap<>();

  public FileWriting(PhysicalPlan.Write plan, FormatContext formats, MemoryBudget budget) {
    this.plan = plan;
    this.target = plan.target();
    this.formats = formats;
    this.memory = budget.reserve("the files being written");
    List<DataType> types = plan.input().types();
    this.keyTypes = types.subList(target.schema().size(), types.size());
  }

  @Override
  public Writer newWriter() {
    return keyTypes.isEmpty() ? new PlainWriter() : new KeyedWriter();
  }

  @Override
  public boolean isSerial() {
    return plan.ordered();
  }

  /// Completes the files, side by side, and yields a row for each.
  public Source source() {
    List<OutputFile> written = new ArrayList<>();
    return Source.of(
        () -> {
          if (written.isEmpty()) {
            written.addAll(files.values());
          }
          return written.size();
        },
        unit ->
            List.of(Values.toBatch(target.resultTypes(), List.of(written.get(unit).finish())))
                .iterator());
  }

  @Override
  public synchronized void close() {
    files.values().forEach(file -> file.writer.close());
    files.clear();
    memory.close();
  }

  private synchronized OutputFile file(Object owner, List<@Nullable Object> keys) {
    OutputFile file = files.get(owner);
    if (file == null) {
      int number = keyTypes.isEmpty() ? files.size() : 0;
      if (target.bucketed()) {
        number = ((Number) requireNonNull(keys.getLast())).intValue();
      }
      String name =
          String.format(
              Locale.ROOT,
              "%06d_0_%s%s",
              number,
              target.statementId(),
              target.format().fileSuffix());
      Location folder =
          target.dynamicPartitions().isEmpty()
              ? target.staging()
              : target.staging().child(Integer.toString(files.size()));
      file = new OutputFile(folder.child(name), keys.subList(0, target.dynamicPartitions().size()));
      files.put(owner, file);
    }
    return file;
  }

  private final class OutputFile {
    private final Location location;
    private final List<@Nullable Object> partition;
    private final BatchWriter writer;
    private long rows;
    private long reserved;

    OutputFile(Location location, List<@Nullable Object> partition) {
      this.location = location;
      this.partition = partition;
      this.writer = target.format().create(location, target.schema(), formats);
    }

    synchronized void write(Batch batch) {
      writer.write(new Batch(batch.size(), batch.columns().subList(0, target.schema().size())));
      rows += batch.size();
      long retained = writer.retainedBytes();
      memory.grow(retained - reserved);
      reserved = retained;
    }

    synchronized List<@Nullable Object> finish() {
      writer.finish();
      List<@Nullable Object> summary = new ArrayList<>(List.of(location.toString(), rows));
      summary.addAll(partition);
      return summary;
    }
  }

  private final class PlainWriter implements Writer {
    @Override
    public void accept(int unit, Batch batch) {
      file(this, List.of()).write(batch);
    }
  }

  private final class KeyedWriter implements Writer {
    @Override
    public void accept(int unit, Batch batch) {
      List<Vector> keys = batch.columns().subList(target.schema().size(), batch.columns().size());
      KeyIndex index = new KeyIndex(keyTypes);
      Grouping byKey = Grouping.of(index.add(new Batch(batch.size(), keys)), index.size());
      for (int key = 0; key < index.size(); key++) {
        int[] rows = byKey.rowsOf(key);
        List<@Nullable Object> values = Values.getRow(keyTypes, keys, rows[0]);
        file(values, values).write(Selection.ofAscending(batch, rows, rows.length));
      }
    }
  }
}
