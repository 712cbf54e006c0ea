package dev.skep.formats.parquet.read;

import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.BufferPool;
import dev.skep.formats.ByteRange;
import dev.skep.formats.CountingReader;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.parquet.encoding.Malformed;
import dev.skep.formats.parquet.footer.RowGroup;
import dev.skep.formats.parquet.footer.SchemaNode;
import dev.skep.storage.InputFile;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads the row groups that begin in a split. Nothing of a column is fetched until it is asked
/// for.
public final class ParquetSplitReader implements CountingReader {
  private final ReadRequest request;
  private final ColumnMatcher columns;
  private final BufferPool buffers;
  private final Iterator<RowGroup> groups;
  private final Piece piece;
  private final InputFile file;
  private final @Nullable ColumnReader[] readers;

  private RowGroup group = new RowGroup(0, 0, 0, List.of());
  private long groupEnd;
  private long runStart;
  private int runLength;

  public ParquetSplitReader(
      Split split, ReadRequest request, ColumnMatcher columns, FormatContext context) {
    this(split, Piece.WHOLE, request, columns, context);
  }

  private ParquetSplitReader(
      Split split, Piece piece, ReadRequest request, ColumnMatcher columns, FormatContext context) {
    this.piece = piece;
    this.request = request;
    this.columns = columns;
    buffers = context.buffers();
    groups = groups(split, columns).iterator();
    readers = new ColumnReader[request.columns().size()];
    file = context.files().open(split.file());
  }

  /// As `FileFormat.divide`. Only a split with one row group to read is divided.
  public static List<Supplier<SplitReader>> divide(
      Split split,
      ReadRequest request,
      Supplier<ColumnMatcher> matchers,
      FormatContext context,
      int most) {
    ColumnMatcher columns = matchers.get();
    List<RowGroup> wanted =
        groups(split, columns).filter(group -> isWanted(group, request, columns)).toList();
    return (wanted.size() == 1
            ? Piece.of(wanted.getFirst(), most, context.buffers())
            : List.of(Piece.WHOLE))
        .stream()
            .<Supplier<SplitReader>>map(
                piece ->
                    () -> new ParquetSplitReader(split, piece, request, matchers.get(), context))
            .toList();
  }

  /// The chunks that a reader may need.
  public static List<ByteRange> ranges(Split split, ReadRequest request, ColumnMatcher columns) {
    List<SchemaNode> leaves =
        request.columns().stream()
            .filter(position -> position >= 0)
            .flatMap(position -> columns.column(position).leaves())
            .toList();
    return groups(split, columns)
        .filter(group -> isWanted(group, request, columns))
        .flatMap(group -> leaves.stream().map(group::chunk))
        .map(chunk -> new ByteRange(chunk.start(), chunk.end()))
        .toList();
  }

  @Override
  public int next() {
    runStart += runLength;
    while (runStart == groupEnd && groups.hasNext()) {
      closeReaders();
      group = groups.next();
      groupEnd = piece.endIn(group);
      runStart = isWanted(group, request, columns) ? piece.startIn(group) : groupEnd;
    }
    runLength = (int) Math.min(Batch.MAX_ROWS, groupEnd - runStart);
    return runLength;
  }

  @Override
  public long firstRow() {
    return group.firstRow() + runStart;
  }

  @Override
  public Vector read(int column, int[] rows, int count) {
    try {
      ColumnReader reader = readers[column];
      if (reader == null) {
        reader = open(request.columns().get(column));
        readers[column] = reader;
      }
      return reader.read(runStart, runLength, rows, count);
    } catch (Malformed malformed) {
      throw malformed.in(file.status().location());
    }
  }

  @Override
  public void close() {
    closeReaders();
    if (piece.shared() instanceof SharedPages shared) {
      shared.leave();
    }
    file.close();
  }

  private static Stream<RowGroup> groups(Split split, ColumnMatcher columns) {
    return columns.footer().rowGroups().stream().filter(group -> split.owns(group.start()));
  }

  private static boolean isWanted(RowGroup group, ReadRequest request, ColumnMatcher columns) {
    return request.filter().mayMatch(column -> FooterStatistics.of(columns.column(column), group));
  }

  private ColumnReader open(int position) {
    if (position == ReadRequest.ROW_OFFSET) {
      return constant(Values.toConstant(Primitive.BIGINT, group.start(), 1));
    }

    FileColumn column = columns.column(position);
    return switch (column) {
      case FileColumn.Missing missing -> constant(ConstantVector.ofNull(missing.type(), 1));
      case FileColumn.Leaf leaf -> new FlatColumnReader(leaf, pages(leaf));
      case FileColumn.Struct _, FileColumn.Collection _ ->
          new NestedColumnReader(column, this::pages);
    };
  }

  private static ColumnReader constant(ConstantVector value) {
    return (_, _, rows, count) -> value.select(rows, count);
  }

  private PageReader pages(FileColumn.Leaf leaf) {
    return new PageReader(leaf, group, file, buffers, piece.shared(), this::loadAnotherColumn);
  }

  /// Spends a wait for another piece's reader on a column that both are likely to need.
  private boolean loadAnotherColumn() {
    for (int column = 0; column < readers.length; column++) {
      int position = request.columns().get(column);
      if (readers[column] == null
          && position >= 0
          && columns.column(position) instanceof FileColumn.Leaf leaf
          && Objects.requireNonNull(piece.shared()).isUntouched(group.chunk(leaf.node()))) {
        FlatColumnReader reader = new FlatColumnReader(leaf, pages(leaf));
        readers[column] = reader;
        reader.openPageOf(runStart);
        return true;
      }
    }
    return false;
  }

  private void closeReaders() {
    for (ColumnReader reader : readers) {
      if (reader != null) {
        reader.close();
      }
    }
    Arrays.fill(readers, null);
  }
}
