package dev.skep.engine.write;

import dev.skep.columns.memory.MemoryBudget;
import dev.skep.columns.vector.Batch;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.formats.FormatContext;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/// Writes the rows of a table without dynamic partitions or buckets, a file from each driver.
public final class FileWriting implements Sink {
  private final PhysicalPlan.Write plan;
  private final FormatContext formats;
  private final MemoryBudget budget;
  private final List<OutputFile> files = new CopyOnWriteArrayList<>();

  public FileWriting(PhysicalPlan.Write plan, FormatContext formats, MemoryBudget budget) {
    this.plan = plan;
    this.formats = formats;
    this.budget = budget;
  }

  @Override
  public Writer newWriter() {
    return new Writer() {
      private @Nullable OutputFile file;

      @Override
      public void accept(int unit, Batch batch) {
        if (file == null) {
          file = newFile();
        }
        file.write(batch);
      }
    };
  }

  @Override
  public boolean isSerial() {
    return plan.ordered();
  }

  /// Completes the files, side by side, and yields a row for each.
  public Source source() {
    return Source.of(files::size, unit -> List.of(files.get(unit).finish()).iterator());
  }

  @Override
  public void close() {
    files.forEach(OutputFile::close);
    files.clear();
  }

  private synchronized OutputFile newFile() {
    files.add(
        new OutputFile(
            plan.target(), plan.target().staging(), files.size(), List.of(), formats, budget));
    return files.getLast();
  }
}
