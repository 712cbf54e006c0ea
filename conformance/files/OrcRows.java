import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/// An ORC file's rows: those of the JSON file beside it, or else what the library's row reader
/// gives.
final class OrcRows {
  private OrcRows() {}

  static Stream<List<?>> of(Path file) throws IOException {
    Path json = Path.of(file.toString().replace(".orc", ".jsn.gz"));
    if (!Files.exists(json)) {
      return fromLibrary(file).stream();
    }
    byte[] text;
    try (GZIPInputStream in = new GZIPInputStream(Files.newInputStream(json))) {
      text = in.readAllBytes();
    }
    return new String(text, UTF_8)
        .lines()
        .map(JsonParser::parseString)
        .map(row -> row.isJsonObject() ? (List<?>) plain(row) : Arrays.asList(plain(row)));
  }

  private static Object plain(JsonElement value) {
    return switch (value) {
      case JsonObject fields -> fields.asMap().values().stream().map(OrcRows::plain).toList();
      case JsonArray elements -> elements.asList().stream().map(OrcRows::plain).toList();
      case JsonPrimitive scalar ->
          scalar.isNumber() ? new Expected.Printed(scalar.getAsBigDecimal()) : scalar.getAsString();
      default -> null;
    };
  }

  private static List<List<?>> fromLibrary(Path file) throws IOException {
    List<List<?>> rows = new ArrayList<>();
    Configuration settings = new Configuration(false);
    try (RawLocalFileSystem disk = new RawLocalFileSystem()) {
      disk.initialize(file.getRoot().toUri(), settings);
      OrcFile.ReaderOptions options = OrcFile.readerOptions(settings).filesystem(disk);
      try (Reader reader =
              OrcFile.createReader(new org.apache.hadoop.fs.Path(file.toUri()), options);
          RecordReader batches = reader.rows()) {
        VectorizedRowBatch batch = reader.getSchema().createRowBatch();
        while (batches.nextBatch(batch)) {
          for (int row = 0; row < batch.size; row++) {
            rows.add(values(row, batch.cols));
          }
        }
      }
    }
    return rows;
  }

  private static List<Object> values(int row, ColumnVector... columns) {
    return Arrays.stream(columns)
        .map(column -> value(column, column.isRepeating ? 0 : row))
        .toList();
  }

  private static Object value(ColumnVector column, int row) {
    if (!column.noNulls && column.isNull[row]) {
      return null;
    }
    return switch (column) {
      case LongColumnVector longs -> longs.vector[row];
      case DoubleColumnVector doubles -> doubles.vector[row];
      case BytesColumnVector bytes -> bytes.toString(row);
      case StructColumnVector struct -> values(row, struct.fields);
      case ListColumnVector list ->
          positions(list, row).mapToObj(i -> values(i, list.child).getFirst()).toList();
      case MapColumnVector map ->
          positions(map, row).mapToObj(i -> values(i, map.keys, map.values)).toList();
      default -> throw new IllegalArgumentException("No comparison for " + column.type);
    };
  }

  private static IntStream positions(MultiValuedColumnVector column, int row) {
    return IntStream.range(0, (int) column.lengths[row]).map(i -> (int) column.offsets[row] + i);
  }
}
