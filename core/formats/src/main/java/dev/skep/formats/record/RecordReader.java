package dev.skep.formats.record;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.sample.SampledFormat;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Reads a split's records, and parses a run of them once one of its columns is wanted.
final class RecordReader implements SampledFormat.Reader {
  private final Container.Source source;
  private final RowSyntax.Parser parser;
  private final List<Integer> positions;
  private BytesVector records = new BytesBuilder(0).build();
  private @Nullable IntFunction<Vector> columns;

  RecordReader(Container.Source source, RowSyntax.Parser parser, List<Integer> positions) {
    this.source = source;
    this.parser = parser;
    this.positions = positions;
  }

  @Override
  public int next() {
    records = source.next();
    columns = null;
    return records.size();
  }

  @Override
  public Vector read(int column, int[] rows, int count) {
    int position = positions.get(column);
    if (position == ReadRequest.ROW_OFFSET) {
      return source.offsets(rows, count);
    }
    if (columns == null) {
      columns = parser.parse(records);
    }
    Vector values = columns.apply(position);
    return count == values.size() ? values : values.select(rows, count);
  }

  @Override
  public double shareRead() {
    return source.shareRead();
  }

  @Override
  public void close() {
    source.close();
  }
}
