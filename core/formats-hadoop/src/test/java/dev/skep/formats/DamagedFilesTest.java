package dev.skep.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// A file that cannot be read gives one error that names it, and never fewer rows.
class DamagedFilesTest {
  private static final int ROWS = 50;
  private static final List<Field> SCHEMA =
      StructType.anonymous(
              List.of(
                  Primitive.INT,
                  Primitive.STRING,
                  new DecimalType(38, 7),
                  new MapType(Primitive.STRING, new ArrayType(Primitive.DOUBLE))))
          .fields();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void aTruncatedFileIsAnError(String name) throws IOException {
    TableFiles files = new TableFiles(TableFiles.format(name, Map.of()), SCHEMA);
    byte[] whole = sample(files);
    for (int length = whole.length - 1; length > 0; length -= 1 + length / 40) {
      Path file = Files.write(folder.resolve("cut"), Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> files.read(file), "cut to %d bytes", length)
          .isInstanceOfSatisfying(SkepException.class, failure -> assertNames(failure, file));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void textIsAnErrorAndNoBytesAreNoRows(String name) throws IOException {
    TableFiles files = new TableFiles(TableFiles.format(name, Map.of()), SCHEMA);
    Path text = Files.writeString(folder.resolve("text"), "1,one\n2,two\n");

    assertThatThrownBy(() -> files.read(text)).hasMessageContaining("in another format");
    assertThat(files.read(Files.createFile(folder.resolve("empty")))).isEmpty();
  }

  /// Neither format must have checksums, so a changed value may pass unnoticed.
  @ParameterizedTest
  @CsvSource({"parquet, uncompressed", "parquet, snappy", "orc, NONE", "orc, ZLIB"})
  void aChangedByteGivesAllRowsOrAnError(String name, String codec) throws IOException {
    Map<String, String> properties = Map.of("parquet.compression", codec, "orc.compress", codec);
    TableFiles files = new TableFiles(TableFiles.format(name, properties), SCHEMA);
    byte[] whole = sample(files);
    Random random = new Random(3);
    int failures = 0;
    for (int i = 0; i < 150; i++) {
      byte[] changed = whole.clone();
      changed[random.nextInt(changed.length)] ^= (byte) random.nextInt(1, 256);
      Path file = Files.write(folder.resolve("changed"), changed);
      try {
        assertThat(files.read(file).size()).isEqualTo(ROWS);
      } catch (SkepException failure) {
        assertNames(failure, file);
        failures++;
      }
    }
    assertThat(failures).isPositive();
  }

  private byte[] sample(TableFiles files) throws IOException {
    Path file = folder.resolve("whole");
    files.write(file, new RandomTables(new Random(5), false).rows(SCHEMA, ROWS));
    return Files.readAllBytes(file);
  }

  private static void assertNames(SkepException failure, Path file) {
    assertThat(failure.code()).as("%s", failure).isIn(ErrorCode.BAD_FILE, ErrorCode.NOT_SUPPORTED);
    assertThat(failure.detail()).contains(file.toString());
  }
}
