package dev.skep.storage.local;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.storage.FileStatus;
import dev.skep.storage.InputFile;
import dev.skep.storage.Location;
import dev.skep.storage.ReadFailures;
import dev.skep.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/// The files of this machine.
public final class LocalStorage implements Storage {
  private static final String ATTRIBUTES =
      "unix:isDirectory,isRegularFile,size,lastModifiedTime,ctime,ino";
  private static final String ACCESS = "unix:uid,gid,mode";
  private static final int MAX_NAME_BYTES = 255;
  private static final int STICKY = 1 << 9;

  @Override
  public InputFile open(FileStatus file) {
    Location location = file.location();
    // Asked before and after, since a commit may swap the file for another, or another for it.
    if (!isSameFile(file)) {
      throw ReadFailures.vanished(location);
    }
    LocalInput input;
    try {
      input = new LocalInput(file, new RandomAccessFile(path(location).toFile(), "r"));
    } catch (FileNotFoundException e) {
      throw isSameFile(file) && !Files.isReadable(path(location))
          ? LocalFailures.cannot("read", location, e)
          : notOpened(file, e);
    }
    if (!isSameFile(file)) {
      input.close();
      throw ReadFailures.vanished(location);
    }
    return input;
  }

  /// A file that is in place by now may have arrived just after the attempt, so only the reason
  /// tells.
  private SkepException notOpened(FileStatus file, FileNotFoundException failure) {
    return isSameFile(file)
        ? new SkepException(
            ErrorCode.FILE_NOT_FOUND, "Cannot open " + failure.getMessage(), failure)
        : ReadFailures.vanished(file.location());
  }

  /// A version begins with the inode, which renaming and appending keep.
  private boolean isSameFile(FileStatus listed) {
    return status(listed.location()).filter(listed::isSameFile).isPresent();
  }

  @Override
  public OutputStream create(Location file) {
    createFolder(file.parent());
    try {
      return LocalOutput.create(file, path(file));
    } catch (IOException e) {
      throw LocalFailures.cannot("create", file, e);
    }
  }

  @Override
  public Optional<Listing> list(Location folder, Predicate<String> wantedName) {
    List<FileStatus> files = new ArrayList<>();
    List<Location> folders = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path(folder))) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (wantedName.test(name)) {
          add(entry, folder.child(name), files, folders);
        }
      }
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (NotDirectoryException _) {
      return status(folder).map(file -> new Listing(List.of(file), List.of()));
    } catch (DirectoryIteratorException e) {
      throw LocalFailures.cannot("list", folder, Objects.requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw LocalFailures.cannot("list", folder, e);
    }
    return Optional.of(Listing.sorted(files, folders));
  }

  private static void add(
      Path entry, Location location, List<FileStatus> files, List<Location> folders)
      throws IOException {
    Map<String, Object> attributes;
    try {
      attributes = Files.readAttributes(entry, ATTRIBUTES);
    } catch (NoSuchFileException e) {
      if (Files.isSymbolicLink(entry)) {
        throw new SkepException(
            ErrorCode.FILE_NOT_FOUND,
            location
                + " is a link to a file that does not exist; restore the file or remove the link",
            e);
      }
      return;
    }
    if (Boolean.TRUE.equals(attributes.get("isDirectory"))) {
      folders.add(location);
    } else if (Boolean.TRUE.equals(attributes.get("isRegularFile"))) {
      files.add(status(location, attributes));
    }
  }

  @Override
  public Optional<FileStatus> status(Location file) {
    try {
      Map<String, Object> attributes = Files.readAttributes(path(file), ATTRIBUTES);
      return Boolean.TRUE.equals(attributes.get("isRegularFile"))
          ? Optional.of(status(file, attributes))
          : Optional.empty();
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw LocalFailures.cannot("read", file, e);
    }
  }

  private static FileStatus status(Location file, Map<String, Object> attributes) {
    FileTime modified = (FileTime) Objects.requireNonNull(attributes.get("lastModifiedTime"));
    FileTime changed = (FileTime) Objects.requireNonNull(attributes.get("ctime"));
    return new FileStatus(
        file,
        (Long) Objects.requireNonNull(attributes.get("size")),
        modified.toInstant(),
        attributes.get("ino") + ":" + changed.to(TimeUnit.NANOSECONDS));
  }

  @Override
  public boolean exists(Location location) {
    return Files.exists(path(location));
  }

  @Override
  public void createFolder(Location folder) {
    try {
      if (!Files.isDirectory(path(folder))) {
        Files.createDirectories(path(folder));
      }
    } catch (IOException e) {
      throw LocalFailures.cannot("create the folder", folder, e);
    }
  }

  @Override
  public void createFolderLike(Location folder, Location model) {
    try {
      try {
        createLike(folder, path(model));
      } catch (NoSuchFileException _) {
        createFolder(folder.parent());
        createLike(folder, nearestExisting(model));
      }
    } catch (IOException e) {
      if (!Files.isDirectory(path(folder))) {
        throw LocalFailures.cannot("create the folder", folder, e);
      }
    }
  }

  private static void createLike(Location folder, Path model) throws IOException {
    Files.createDirectory(
        path(folder), PosixFilePermissions.asFileAttribute(Files.getPosixFilePermissions(model)));
  }

  @Override
  public void rename(Location source, Location target) {
    try {
      // An atomic move would replace the target, and a plain one would copy between devices.
      if (Files.exists(path(target), LinkOption.NOFOLLOW_LINKS)) {
        throw new FileAlreadyExistsException(target.path());
      }
      Files.move(path(source), path(target), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw LocalFailures.cannot("move " + source + " to", target, e);
    }
  }

  /// Neither a link, whose files are elsewhere, nor a mount point, nor another user's in a sticky
  /// folder.
  @Override
  public boolean canMoveFolder(Location folder) {
    return !isFixed(folder)
        && !Files.isSymbolicLink(path(folder))
        && canRename(folder, folder.parent())
        && !isHeldBySticky(folder);
  }

  private static boolean isHeldBySticky(Location folder) {
    try {
      return ((Integer) Files.getAttribute(path(folder.parent()), "unix:mode") & STICKY) != 0
          && !Files.getOwner(path(folder)).getName().equals(System.getProperty("user.name"));
    } catch (NoSuchFileException _) {
      return false;
    } catch (IOException e) {
      throw LocalFailures.cannot("read", folder, e);
    }
  }

  /// It copies no access list, and can compare them only on Linux.
  @Override
  public boolean copyAccess(Location model, Location folder) {
    if (!System.getProperty("os.name").equals("Linux")) {
      return false;
    }
    try {
      Map<String, Object> wanted = Files.readAttributes(path(model), ACCESS);
      if (!wanted.equals(Files.readAttributes(path(folder), ACCESS))) {
        for (String attribute : List.of("uid", "gid", "mode")) {
          Files.setAttribute(path(folder), "unix:" + attribute, wanted.get(attribute));
        }
      }
      return AccessLists.areEqual(path(model), path(folder));
    } catch (IOException _) {
      return false;
    }
  }

  @Override
  public boolean setMode(Location place, int mode) {
    try {
      Files.setAttribute(path(place), "unix:mode", mode);
      return true;
    } catch (IOException e) {
      throw LocalFailures.cannot("set the mode of", place, e);
    }
  }

  @Override
  public boolean setGroup(Location place, String group) {
    Path path = path(place);
    try {
      Files.setAttribute(
          path,
          "posix:group",
          path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByGroupName(group));
      return true;
    } catch (UserPrincipalNotFoundException e) {
      throw LocalFailures.cannot(
          "set the group of", place, new IOException("there is no group " + group, e));
    } catch (IOException e) {
      throw LocalFailures.cannot("set the group of", place, e);
    }
  }

  @Override
  public boolean canRename(Location from, Location to) {
    Path source = nearestExisting(from);
    Path target = nearestExisting(to);
    try {
      return Files.isWritable(source)
          && Files.isWritable(target)
          && Files.getAttribute(source, "unix:dev").equals(Files.getAttribute(target, "unix:dev"));
    } catch (NoSuchFileException _) {
      return canRename(from, to);
    } catch (IOException e) {
      throw LocalFailures.cannot("read", from, e);
    }
  }

  @Override
  public void requireWritable(Location folder) {
    path(folder).forEach(name -> requireValidName(folder, name));
    try {
      Path existing = nearestExisting(folder);
      if (Files.isRegularFile(existing)) {
        throw new IOException(existing + " is a file, not a folder");
      }
      existing
          .getFileSystem()
          .provider()
          .checkAccess(existing, AccessMode.WRITE, AccessMode.EXECUTE);
    } catch (NoSuchFileException _) {
      requireWritable(folder);
    } catch (IOException e) {
      throw LocalFailures.cannot("write to", folder, e);
    }
  }

  /// All that [#requireWritable] asks of a folder whose parent is missing and has passed it.
  public static void requireValidName(Location folder) {
    requireValidName(folder, Objects.requireNonNull(path(folder).getFileName()));
  }

  private static void requireValidName(Location folder, Path name) {
    if (name.toString().getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
      throw LocalFailures.cannot(
          "write to",
          folder,
          new IOException("a name in it is longer than " + MAX_NAME_BYTES + " bytes"));
    }
  }

  @Override
  public void delete(Location location) {
    try {
      delete(path(location));
    } catch (IOException e) {
      throw LocalFailures.cannot("delete", location, e);
    }
  }

  private static void delete(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
        for (Path entry : entries) {
          delete(entry);
        }
      } catch (NoSuchFileException _) {
        return;
      }
    }
    Files.deleteIfExists(path);
  }

  @Override
  public void deleteIfEmpty(Location folder) {
    Path path = path(folder);
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      // Unlike Files.delete, this gives up quietly on a folder that is in use or not ours to
      // remove.
      boolean _ = path.toFile().delete();
    }
  }

  @Override
  public void sync(Collection<Location> locations) {
    LocalSync.run(locations);
  }

  @Override
  public Location canonical(Location location) {
    Path existing = nearestExisting(location);
    try {
      return Location.of(existing.toRealPath().resolve(existing.relativize(path(location))));
    } catch (NoSuchFileException _) {
      return canonical(location);
    } catch (IOException e) {
      throw LocalFailures.cannot("read", location, e);
    }
  }

  /// Another process may remove it at any moment, so callers that then miss it look again.
  private static Path nearestExisting(Location location) {
    Path path = path(location);
    while (!Files.exists(path) && path.getParent() != null) {
      path = path.getParent();
    }
    return path;
  }

  static Path path(Location location) {
    if (!location.authority().isEmpty() && !location.authority().equals("localhost")) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "%s names a host; a local path has three slashes, as in file:///%s%s"
              .formatted(location, location.authority(), location.path()));
    }
    try {
      return Path.of(location.path());
    } catch (InvalidPathException e) {
      throw new SkepException(
          ErrorCode.IO_FAILED,
          "%s is not a valid path here: %s. Names outside ASCII need a UTF-8 locale, such as LC_ALL=C.UTF-8"
              .formatted(location, e.getReason()),
          e);
    }
  }
}
