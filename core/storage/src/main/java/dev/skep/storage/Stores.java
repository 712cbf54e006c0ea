package dev.skep.storage;

import dev.skep.columns.error.SkepException;
import dev.skep.storage.local.LocalStorage;
import java.io.OutputStream;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/// Passes each call to the store of its location. Stores other than the local one come from a
/// [StorageProvider], on first use.
public final class Stores implements Storage {
  private final Storage local = new LocalStorage();
  private final Map<Location, Storage> remote = new ConcurrentHashMap<>();

  private Storage of(Location location) {
    return location.isLocal()
        ? local
        : remote.computeIfAbsent(location.resolve("/"), _ -> connect(location));
  }

  private static Storage connect(Location location) {
    for (StorageProvider provider :
        ServiceLoader.load(StorageProvider.class, Stores.class.getClassLoader())) {
      if (provider.serves(location.scheme())) {
        return provider.open(location.scheme(), location.authority());
      }
    }
    // The authority is left out, since it may hold a key.
    throw SkepException.notSupported("The file system '" + location.scheme() + "://'");
  }

  @Override
  public InputFile open(FileStatus file) {
    return of(file.location()).open(file);
  }

  @Override
  public OutputStream create(Location file) {
    return of(file).create(file);
  }

  @Override
  public Optional<Listing> list(Location folder, Predicate<String> wantedName) {
    return of(folder).list(folder, wantedName);
  }

  @Override
  public Optional<FileStatus> status(Location file) {
    return of(file).status(file);
  }

  @Override
  public boolean exists(Location location) {
    return of(location).exists(location);
  }

  @Override
  public void createFolder(Location folder) {
    of(folder).createFolder(folder);
  }

  @Override
  public void createFolderLike(Location folder, Location model) {
    of(folder).createFolderLike(folder, model);
  }

  @Override
  public void rename(Location source, Location target) {
    of(source).rename(source, target);
  }

  @Override
  public boolean canRename(Location from, Location to) {
    return of(from) == of(to) && of(from).canRename(from, to);
  }

  @Override
  public void requireWritable(Location folder) {
    of(folder).requireWritable(folder);
  }

  @Override
  public void delete(Location location) {
    of(location).delete(location);
  }

  @Override
  public void deleteIfEmpty(Location folder) {
    of(folder).deleteIfEmpty(folder);
  }

  @Override
  public void sync(Collection<Location> locations) {
    locations.stream().collect(Collectors.groupingBy(this::of)).forEach(Storage::sync);
  }

  @Override
  public Location canonical(Location location) {
    return of(location).canonical(location);
  }
}
