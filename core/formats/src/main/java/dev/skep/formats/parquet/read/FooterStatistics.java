package dev.skep.formats.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.skep.columns.type.Layout;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.FileStatistics;
import dev.skep.formats.FormatContext;
import dev.skep.formats.MetadataCache;
import dev.skep.formats.parquet.encoding.ByteCursor;
import dev.skep.formats.parquet.encoding.Malformed;
import dev.skep.formats.parquet.encoding.ValueDecoders;
import dev.skep.formats.parquet.encoding.Words;
import dev.skep.formats.parquet.footer.Chunk;
import dev.skep.formats.parquet.footer.Footer;
import dev.skep.formats.parquet.footer.RowGroup;
import dev.skep.formats.parquet.footer.SchemaNode;
import dev.skep.formats.schema.StatisticsMerger;
import dev.skep.storage.FileStatus;
import dev.skep.storage.InputFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Turns what a footer says of its chunks into statistics in the table's types.
public final class FooterStatistics {
  private FooterStatistics() {}

  private record DictionarySize(long entries) implements MetadataCache.Entry {
    @Override
    public long retainedBytes() {
      return 100;
    }
  }

  public static FileStatistics ofFile(
      ColumnMatcher matcher, List<Integer> columns, FormatContext context) {
    Footer footer = matcher.footer();
    List<ColumnStatistics> merged = new ArrayList<>();
    for (int position : columns) {
      FileColumn column = matcher.column(position);
      StatisticsMerger merger = new StatisticsMerger(column.type());
      for (RowGroup group : footer.rowGroups()) {
        ColumnStatistics known = of(column, group);
        OptionalLong distinct =
            known.distinct().isEmpty() && column instanceof FileColumn.Leaf leaf
                ? dictionarySize(footer, leaf.node(), context)
                : known.distinct();
        merger.add(
            group.rows(), new ColumnStatistics(known.min(), known.max(), known.nulls(), distinct));
      }
      merged.add(merger.result());
    }
    return new FileStatistics(footer.rowGroups().stream().mapToLong(RowGroup::rows).sum(), merged);
  }

  static ColumnStatistics of(FileColumn column, RowGroup group) {
    return switch (column) {
      case FileColumn.Missing _ ->
          new ColumnStatistics(null, null, OptionalLong.of(group.rows()), OptionalLong.of(0));
      case FileColumn.Leaf leaf -> ofLeaf(leaf, group.chunk(leaf.node()));
      case FileColumn.Struct _, FileColumn.Collection _ -> ColumnStatistics.UNKNOWN;
    };
  }

  private static ColumnStatistics ofLeaf(FileColumn.Leaf leaf, Chunk chunk) {
    Statistics stored = Objects.requireNonNullElseGet(chunk.statistics(), Statistics::new);
    OptionalLong distinct =
        stored.getDistinct_count() > 0
            ? OptionalLong.of(stored.getDistinct_count())
            : OptionalLong.empty();
    if (!leaf.keepsOrder()) {
      return new ColumnStatistics(null, null, OptionalLong.empty(), distinct);
    }
    OptionalLong nulls = leaf.node().definition() == 0 ? OptionalLong.of(0) : chunk.nulls();
    Type physical = leaf.node().physical();
    boolean floating =
        physical == Type.FLOAT
            || physical == Type.DOUBLE
            || (physical == Type.FIXED_LEN_BYTE_ARRAY && leaf.type().layout() == Layout.DOUBLE);
    if (floating && !(stored.isSetNan_count() && stored.getNan_count() == 0)) {
      return new ColumnStatistics(null, null, nulls, distinct);
    }
    if (stored.isSetMin_value() && stored.isSetMax_value()) {
      return new ColumnStatistics(
          bound(leaf, stored.getMin_value()), bound(leaf, stored.getMax_value()), nulls, distinct);
    }
    // The older fields are in signed order, which is wrong for bytes and for unsigned numbers.
    boolean signed =
        (physical == Type.INT32 || physical == Type.INT64)
            && leaf.type().layout() == Layout.LONG
            && stored.isSetMin()
            && stored.isSetMax();
    Object min = signed ? bound(leaf, stored.getMin()) : null;
    Object max = signed ? bound(leaf, stored.getMax()) : null;
    return min == null || max == null || StatisticsMerger.compare(leaf.type(), min, max) > 0
        ? new ColumnStatistics(null, null, nulls, distinct)
        : new ColumnStatistics(min, max, nulls, distinct);
  }

  private static @Nullable Object bound(FileColumn.Leaf leaf, byte[] bytes) {
    SchemaNode node = leaf.node();
    FlatVector stored;
    if (node.physical() == Type.BYTE_ARRAY) {
      stored = new BytesVector(1, bytes, new int[1], new int[] {bytes.length}, null);
    } else if (bytes.length == Math.max(1, node.width())) {
      byte[] padded = Arrays.copyOf(bytes, bytes.length + Words.PADDING);
      ByteCursor input = new ByteCursor(padded, 0, bytes.length);
      stored = ValueDecoders.plain(node.physical(), node.width(), input).read(1).flatten();
    } else {
      return null;
    }
    Object value = Values.get(leaf.type(), leaf.conversion().apply(stored), 0);
    // A bound may be cut in the middle of a character.
    return value instanceof String text && !Arrays.equals(text.getBytes(UTF_8), bytes)
        ? null
        : value;
  }

  /// That of the first row group stands for all, which costs one small read.
  private static OptionalLong dictionarySize(
      Footer footer, SchemaNode leaf, FormatContext context) {
    Chunk chunk = footer.rowGroups().getFirst().chunk(leaf);
    if (!chunk.allInDictionary()) {
      return OptionalLong.empty();
    }
    long entries =
        context
            .cache()
            .get(
                footer.file(),
                DictionarySize.class,
                leaf.leaf(),
                () -> readDictionarySize(footer.file(), chunk, context))
            .entries();
    return entries > 0 ? OptionalLong.of(entries) : OptionalLong.empty();
  }

  private static DictionarySize readDictionarySize(
      FileStatus file, Chunk chunk, FormatContext context) {
    try (InputFile input = context.files().open(file)) {
      PageHeader header = new ChunkInput(input, chunk, context.buffers()).nextHeader();
      return new DictionarySize(
          header.isSetDictionary_page_header()
              ? requireNonNull(header.getDictionary_page_header()).getNum_values()
              : 0);
    } catch (Malformed malformed) {
      throw malformed.in(file.location());
    }
  }
}
