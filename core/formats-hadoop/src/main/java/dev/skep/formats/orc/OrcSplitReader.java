package dev.skep.formats.orc;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.storage.FileAccess;
import dev.skep.storage.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.TypeUtils;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/// Reads the stripes that begin in a split and that their statistics do not rule out.
final class OrcSplitReader implements SplitReader {
  private final Tail tail;
  private final Iterator<StripeInformation> stripes;
  private final List<Supplier<Vector>> readers = new ArrayList<>();
  private final boolean[] included;
  private final VectorizedRowBatch batch;
  private final InputFile file;
  private @Nullable RecordReader stripeRows;
  private long stripeOffset;
  private long rowsLeft;
  private int runLength;

  OrcSplitReader(Split split, ReadRequest request, FileColumns columns, FileAccess files) {
    tail = columns.tail();
    TailStatistics statistics = new TailStatistics(columns);
    stripes =
        IntStream.range(0, tail.stripes().size())
            .filter(stripe -> begins(tail.stripes().get(stripe), split))
            .filter(
                stripe -> request.filter().mayMatch(column -> statistics.ofStripe(stripe, column)))
            .mapToObj(tail.stripes()::get)
            .iterator();
    included = new boolean[tail.schema().getMaximumId() + 1];
    batch = new VectorizedRowBatch(tail.columns().size(), Batch.MAX_ROWS);
    for (int position : request.columns()) {
      readers.add(reader(columns, position));
    }
    file = files.open(split.file());
  }

  @Override
  public int next() {
    try {
      while (rowsLeft == 0 && stripes.hasNext()) {
        start(stripes.next());
      }
      runLength = (int) Math.min(Batch.MAX_ROWS, rowsLeft);
      if (stripeRows != null
          && runLength > 0
          && !(stripeRows.nextBatch(batch) && batch.size == runLength)) {
        throw new EOFException("The stripe ends early");
      }
      rowsLeft -= runLength;
      return runLength;
    } catch (IOException | RuntimeException | AssertionError e) {
      throw damaged(e);
    }
  }

  @Override
  public Vector read(int column, int[] rows, int count) {
    try {
      Vector all = readers.get(column).get();
      return count == runLength ? all : all.select(rows, count);
    } catch (RuntimeException e) {
      throw damaged(e);
    }
  }

  @Override
  public void close() {
    try (file) {
      closeStripe();
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  private static boolean begins(StripeInformation stripe, Split split) {
    return stripe.getOffset() >= split.start()
        && stripe.getOffset() - split.start() < split.length();
  }

  private Supplier<Vector> reader(FileColumns columns, int position) {
    if (position == ReadRequest.ROW_OFFSET) {
      return () -> new ConstantVector(runLength, LongVector.of(stripeOffset));
    }
    int index = columns.find(position);
    if (index == FileColumns.MISSING) {
      return () -> ConstantVector.ofNull(columns.schema().get(position).type(), runLength);
    }
    TypeDescription node = tail.columns().get(index);
    included[0] = true;
    Arrays.fill(included, node.getId(), node.getMaximumId() + 1, true);
    batch.cols[index] =
        TypeUtils.createColumn(node, TypeDescription.RowBatchVersion.USE_DECIMAL64, Batch.MAX_ROWS);
    ColumnDecoder decoder = columns.decoder(position);
    return () -> decoder.decode(batch.cols[index], runLength);
  }

  /// A scan of no columns needs nothing but the stripe's number of rows.
  private void start(StripeInformation stripe) throws IOException {
    closeStripe();
    stripeOffset = stripe.getOffset();
    rowsLeft = stripe.getNumberOfRows();
    if (included[0] && rowsLeft > 0) {
      try (Reader reader = tail.open(file)) {
        stripeRows = reader.rows(reader.options().include(included).range(stripeOffset, 1));
      }
    }
  }

  private void closeStripe() throws IOException {
    if (stripeRows != null) {
      stripeRows.close();
      stripeRows = null;
    }
  }

  private SkepException damaged(Throwable cause) {
    return OrcFailures.unreadable(
        tail.file().location(), "the stripe at byte " + stripeOffset + " is damaged", cause);
  }
}
