package dev.skep.functions.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.BytesIndex;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Bodies.BytesTest;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/// `in_file`.
final class FileLines {
  private static final long MOST_BYTES = 64 << 20;

  private FileLines() {}

  static BoundScalar bind(CallSite call) {
    List<DataType> parameters = Parameters.of(call, 2, Parameters::onlyText, Parameters::onlyText);
    String path = Parameters.constant(call, 1, String.class, "a constant path");
    return BoundScalar.strict(
        parameters,
        Primitive.BOOLEAN,
        () -> {
          BytesIndex lines = read(path);
          return Kernel.loop(
              BytesTest.class,
              text -> lines.find(text.data(), text.start(), text.length()) != BytesIndex.ABSENT);
        });
  }

  private static BytesIndex read(String path) {
    try {
      Path file = Path.of(path.replaceFirst("^file:/+", "/"));
      if (!Files.isRegularFile(file)) {
        throw new SkepException(ErrorCode.FILE_NOT_FOUND, "in_file finds no local file " + path);
      }
      if (Files.size(file) > MOST_BYTES) {
        throw new SkepException(
            ErrorCode.LIMIT_EXCEEDED,
            path + " is over the 64 MB that in_file reads; load it into a table and use IN");
      }
      BytesIndex lines = new BytesIndex();
      // This charset hands every byte through unchanged.
      Files.readString(file, ISO_8859_1)
          .lines()
          .forEach(line -> lines.add(line.getBytes(ISO_8859_1), 0, line.length()));
      return lines;
    } catch (IOException | InvalidPathException e) {
      throw new SkepException(ErrorCode.IO_FAILED, "in_file cannot read " + path + ": " + e, e);
    }
  }
}
