package dev.skep.hadoop.hdfs;

import dev.skep.hadoop.client.Calls;
import dev.skep.hadoop.client.ClientSettings;
import dev.skep.hadoop.client.ClusterInput;
import dev.skep.hadoop.client.ClusterOutput;
import dev.skep.hadoop.client.FolderPages;
import dev.skep.hadoop.client.Tokens;
import dev.skep.storage.FileStatus;
import dev.skep.storage.InputFile;
import dev.skep.storage.KeyPage;
import dev.skep.storage.Location;
import dev.skep.storage.ReadFailures;
import dev.skep.storage.RemoteStore;
import dev.skep.storage.StoreAccess;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.BlockWrite;
import org.apache.hadoop.hdfs.protocol.DirectoryListing;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/// One HDFS name space. The NameNode has logged each change to it by the time it answers, and files
/// are synced as they are closed.
public final class HdfsStore implements RemoteStore {
  private static final int USUAL_COPIES = 3;
  private static final int FIRST_RETRY_MILLIS = 4;

  private final NameNodes nameNodes;
  private final Calls calls;
  private final DistributedFileSystem files;
  private final HdfsRights rights;
  private final Tokens tokens;

  private HdfsStore(NameNodes nameNodes, Calls calls, DistributedFileSystem files, Tokens tokens) {
    this.tokens = tokens;
    this.nameNodes = nameNodes;
    this.calls = calls;
    this.files = files;
    rights = new HdfsRights(calls, files);
  }

  public static RemoteStore connect(Location root, StoreAccess access) {
    Configuration configuration = ClientSettings.apply(access, new Configuration());
    // Blocks that were looked up later, by the file's name, might be those of another file.
    configuration.setLong("dfs.client.read.prefetch.size", 1L << 50);
    retrySooner(configuration);
    NameNodes nameNodes = NameNodes.of(root, configuration);
    Calls calls = new Calls(root, nameNodes.cluster(), access, configuration);
    DistributedFileSystem files = new DistributedFileSystem();
    calls.run("reach", root, () -> files.initialize(URI.create(root.toString()), configuration));
    // Also those of the key server, for encryption zones.
    Tokens tokens =
        new Tokens(
            root,
            calls,
            configuration,
            () -> List.of(files.addDelegationTokens(calls.user(), null)));
    return new HdfsStore(nameNodes, calls, files, tokens);
  }

  /// A file often closes before its DataNodes have reported the last block, and the client then
  /// sleeps for 400 ms, and twice as long each further time. This puts shorter sleeps before those.
  private static void retrySooner(Configuration configuration) {
    int delay =
        configuration.getInt(
            BlockWrite.LOCATEFOLLOWINGBLOCK_INITIAL_DELAY_MS_KEY,
            BlockWrite.LOCATEFOLLOWINGBLOCK_INITIAL_DELAY_MS_DEFAULT);
    long retries =
        configuration.getInt(
            BlockWrite.LOCATEFOLLOWINGBLOCK_RETRIES_KEY,
            BlockWrite.LOCATEFOLLOWINGBLOCK_RETRIES_DEFAULT);
    for (; delay > FIRST_RETRY_MILLIS; retries++) {
      delay = Math.ceilDiv(delay, 2);
    }
    configuration.setInt(BlockWrite.LOCATEFOLLOWINGBLOCK_INITIAL_DELAY_MS_KEY, delay);
    configuration.setLong(
        BlockWrite.LOCATEFOLLOWINGBLOCK_RETRIES_KEY, Math.min(retries, Integer.MAX_VALUE));
  }

  @Override
  public List<String> hosts(FileStatus file, long start, long length) {
    return calls.get(
        "locate",
        file.location(),
        () -> {
          Map<String, Long> bytesByHost = new HashMap<>();
          try {
            for (BlockLocation block :
                files.getFileBlockLocations(path(file.location()), start, length)) {
              long bytes =
                  Math.min(start + length, block.getOffset() + block.getLength())
                      - Math.max(start, block.getOffset());
              for (String host : block.getHosts()) {
                bytesByHost.merge(host, bytes, Long::sum);
              }
            }
          } catch (FileNotFoundException _) {
            // A commit has moved it, and its reader will follow.
          }
          return bytesByHost.keySet().stream()
              .sorted(Comparator.comparing(bytesByHost::get).reversed())
              .limit(USUAL_COPIES)
              .toList();
        });
  }

  @Override
  public InputFile open(FileStatus file) {
    Location location = file.location();
    FSDataInputStream stream =
        calls.get(
            "open",
            location,
            () -> {
              FSDataInputStream opened = files.open(path(location));
              if (file(location).filter(file::isSameFile).isEmpty()) {
                opened.close();
                throw ReadFailures.vanished(location);
              }
              return opened;
            });
    return new ClusterInput(
        file,
        calls,
        new ClusterInput.Source() {
          @Override
          public void readFully(long position, byte[] target) throws IOException {
            stream.readFully(position, target);
          }

          @Override
          public void close() throws IOException {
            stream.close();
          }
        },
        this);
  }

  @Override
  public OutputStream create(Location file) {
    return new ClusterOutput(
        file,
        calls,
        calls.get(
            "create",
            file,
            () -> files.createFile(path(file)).overwrite(false).recursive().syncBlock().build()));
  }

  @Override
  public Optional<Listing> list(Location folder, Predicate<String> wantedName) {
    return pages(folder).list(wantedName);
  }

  @Override
  public Optional<Listing> peek(Location folder, int count) {
    return pages(folder).peek(count);
  }

  private FolderPages pages(Location folder) {
    return new FolderPages(
        folder,
        after ->
            calls
                .get(
                    "list",
                    folder,
                    () ->
                        ifPresent(
                            () ->
                                files
                                    .getClient()
                                    .listPaths(
                                        folder.path(), after.getBytes(StandardCharsets.UTF_8))))
                .map(listing -> page(folder, listing)));
  }

  private static KeyPage page(Location folder, DirectoryListing listing) {
    List<FileStatus> found = new ArrayList<>();
    List<Location> folders = new ArrayList<>();
    for (HdfsFileStatus entry : listing.getPartialListing()) {
      Location location = folder.child(entry.getLocalName());
      if (entry.isDirectory()) {
        folders.add(location);
      } else {
        found.add(status(location, entry));
      }
    }
    return new KeyPage(
        found,
        folders,
        listing.hasMore() ? new String(listing.getLastName(), StandardCharsets.UTF_8) : null);
  }

  @Override
  public Optional<FileStatus> status(Location file) {
    return calls.get("read", file, () -> file(file));
  }

  private Optional<FileStatus> file(Location file) throws IOException {
    return entry(files, file)
        .filter(entry -> !entry.isDirectory())
        .map(entry -> status(file, (HdfsFileStatus) entry));
  }

  private static FileStatus status(Location file, HdfsFileStatus entry) {
    return new FileStatus(
        file,
        entry.getLen(),
        Instant.ofEpochMilli(entry.getModificationTime()),
        entry.getFileId() + ":" + entry.getModificationTime());
  }

  @Override
  public boolean exists(Location location) {
    return calls.get("read", location, () -> entry(files, location).isPresent());
  }

  @Override
  public void createFolder(Location folder) {
    calls.run("create the folder", folder, () -> files.mkdirs(path(folder)));
  }

  @Override
  public void createFolderLike(Location folder, Location model) {
    rights.createFolderLike(folder, model);
  }

  @Override
  public boolean copyAccess(Location model, Location folder) {
    return rights.copy(model, folder);
  }

  @Override
  public boolean setMode(Location place, int mode) {
    calls.run(
        "set the mode of", place, () -> files.setPermission(path(place), new FsPermission(mode)));
    return true;
  }

  @Override
  public boolean setGroup(Location place, String group) {
    calls.run("set the group of", place, () -> files.setOwner(path(place), null, group));
    return true;
  }

  @Override
  public Optional<Long> blockSize(Location file) {
    return calls.get("read", file, () -> entry(files, file).map(entry -> entry.getBlockSize()));
  }

  @Override
  public void rename(Location source, Location target) {
    calls.run(
        "move " + source + " to",
        target,
        () -> files.rename(path(source), path(target), Options.Rename.NONE));
  }

  @Override
  public boolean canRename(Location from, Location to) {
    return rights.canRename(from, to);
  }

  @Override
  public boolean canMoveFolder(Location folder) {
    return !isFixed(folder) && rights.canMoveFolder(folder);
  }

  @Override
  public void requireWritable(Location folder) {
    rights.requireWritable(folder);
  }

  @Override
  public void delete(Location location) {
    calls.run("delete", location, () -> files.delete(path(location), true));
  }

  @Override
  public void deleteIfEmpty(Location folder) {
    calls.run(
        "delete",
        folder,
        () -> {
          try {
            if (!isFixed(folder) && file(folder).isEmpty()) {
              files.delete(path(folder), false);
            }
          } catch (PathIsNotEmptyDirectoryException | AccessControlException _) {
            // It is in use, or not this user's to remove.
          } catch (org.apache.hadoop.ipc.RemoteException failure) {
            if (!failure.getClassName().equals(PathIsNotEmptyDirectoryException.class.getName())) {
              throw failure;
            }
          }
        });
  }

  @Override
  public void sync(Collection<Location> locations) {}

  @Override
  public Location canonical(Location location) {
    return new Location(location.scheme(), nameNodes.authority(), location.path());
  }

  @Override
  public List<Location> spellings(Location location) {
    return nameNodes.spellings().stream()
        .map(authority -> new Location(location.scheme(), authority, location.path()))
        .distinct()
        .toList();
  }

  @Override
  public void requireReadable(Location file) {
    rights.requireReadable(file);
  }

  @Override
  public StoreAccess delegate(StoreAccess access) {
    return tokens.delegate(access);
  }

  @Override
  public void close() {
    tokens.close();
    Calls.discard(files);
  }

  static Path path(Location location) {
    return new Path(null, null, location.path());
  }

  static Optional<org.apache.hadoop.fs.FileStatus> entry(
      DistributedFileSystem files, Location place) throws IOException {
    return ifPresent(() -> files.getFileStatus(path(place)));
  }

  private interface Lookup<T> {
    @Nullable T find() throws IOException;
  }

  private static <T> Optional<T> ifPresent(Lookup<T> lookup) throws IOException {
    try {
      return Optional.ofNullable(lookup.find());
    } catch (FileNotFoundException _) {
      return Optional.empty();
    } catch (AccessControlException failure) {
      // This is the NameNode's answer for a path that leads through a file.
      if (String.valueOf(failure.getMessage()).contains("is not a directory")) {
        return Optional.empty();
      }
      throw failure;
    }
  }
}
