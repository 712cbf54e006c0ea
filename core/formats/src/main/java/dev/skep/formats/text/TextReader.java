package dev.skep.formats.text;

import dev.skep.columns.vector.Vector;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.sample.SampledFormat;
import java.util.List;

/// Reads one split of a delimited text file, parsing only the fields that are asked for.
final class TextReader implements SampledFormat.Reader {
  private final List<Integer> positions;
  private final LineSource source;
  private final Fields fields;
  private final ColumnParsers parsers;

  TextReader(TextFormat format, Split split, ReadRequest request, FormatContext context) {
    Delimiters delimiters = format.rows().delimiters();
    positions = request.columns();
    source = new LineSource(format.lines(), delimiters, split, context.files());
    fields = new Fields(source.lines(), delimiters, request.schema().size(), positions);
    parsers = ColumnParsers.delimited(request.schema(), format.rows(), source, context.badFields());
  }

  @Override
  public int next() {
    int size = source.lines().next();
    fields.startRun(size);
    return size;
  }

  @Override
  public Vector read(int column, int[] rows, int count) {
    int position = positions.get(column);
    return position == ReadRequest.ROW_OFFSET
        ? source.offsets(rows, count)
        : fields.keep(parsers.parse(position, fields.find(position, rows, count), i -> rows[i]));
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
