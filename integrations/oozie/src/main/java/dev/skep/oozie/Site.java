package dev.skep.oozie;

import dev.skep.oozie.definition.Documents;
import dev.skep.session.Session;
import dev.skep.session.SessionOptions;
import dev.skep.session.settings.Settings;
import dev.skep.session.settings.SiteFiles;
import dev.skep.storage.Connections;
import dev.skep.storage.Location;
import dev.skep.storage.Storage;
import dev.skep.storage.StoreAccess;
import dev.skep.storage.Stores;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The machine on which workflows run: its warehouse, its site files and its ways to the stores.
public final class Site implements AutoCloseable {
  private final Path dataFolder;
  private final Map<String, String> environment;
  private final SkepCommand command;
  private final Connections connections = new Connections();
  private final Map<Map<String, String>, Stores> stores = new ConcurrentHashMap<>();

  /// How to start Skep's command line in another process.
  public interface SkepCommand {
    /// @param sharers among how many such processes the memory is to be divided, or 0 if this one
    ///   runs no engine
    List<String> words(int sharers);
  }

  public Site(Path dataFolder, Map<String, String> environment, SkepCommand command) {
    this.dataFolder = dataFolder.toAbsolutePath().normalize();
    this.environment = environment;
    this.command = command;
  }

  public Path dataFolder() {
    return dataFolder;
  }

  public SkepCommand command() {
    return command;
  }

  /// For a process that starts in another folder, so the paths that Skep reads are absolute.
  public Map<String, String> environment() {
    Map<String, String> absolute = new HashMap<>(environment);
    absolute.replaceAll(
        (name, value) ->
            name.matches("\\w+_CONF_DIR|(HIVE|SPARK)_HOME") && !value.isEmpty()
                ? Path.of(value).toAbsolutePath().toString()
                : value);
    absolute.put("SKEP_DATA", dataFolder.toString());
    return absolute;
  }

  /// Those of the site files, under an action's own.
  public Settings settings(Map<String, String> own) {
    return SiteFiles.load(environment, own, _ -> {});
  }

  /// It is open as long as the site is.
  public Storage storage(Map<String, String> own) {
    return stores.computeIfAbsent(
        own, _ -> connections.stores(new StoreAccess(settings(own).explicit(), null)));
  }

  public Documents documents() {
    return new Documents(storage(Map.of()));
  }

  /// Fails if no store has the location's scheme.
  public Location served(Location location) {
    connections.requireServed(location);
    return location;
  }

  public Session openSession(Map<String, String> own) {
    return Session.open(
        new SessionOptions(dataFolder, System.getProperty("user.name"), own, environment), _ -> {});
  }

  @Override
  public void close() {
    try (connections) {
      stores.values().forEach(Stores::close);
    }
  }
}
