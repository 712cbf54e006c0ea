package dev.skep.metastore.sql;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import org.sqlite.util.LibraryLoaderUtil;

/// Unpacks SQLite's native code for the launcher, so that not every process has to.
public final class SqliteLibrary {
  private SqliteLibrary() {}

  /// @param arguments the folder, which later processes name in `org.sqlite.lib.path`
  public static void main(String[] arguments) throws IOException {
    String name = LibraryLoaderUtil.getNativeLibName();
    String resource = LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name;
    Path draft = Path.of(arguments[0], name + ".draft");
    try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(resource)) {
      Files.copy(
          Objects.requireNonNull(library, resource), draft, StandardCopyOption.REPLACE_EXISTING);
    }
    Files.move(draft, draft.resolveSibling(name), StandardCopyOption.ATOMIC_MOVE);
  }
}
