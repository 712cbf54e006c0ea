package dev.skep.hms.catalog;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.session.catalog.Guards;
import dev.skep.session.catalog.Stamps;
import dev.skep.session.security.Places;
import dev.skep.session.security.Privilege;
import dev.skep.session.security.Rights;
import dev.skep.session.settings.Settings;
import dev.skep.storage.Location;
import dev.skep.tables.Change;
import dev.skep.tables.Tables;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One attempt at a client's change.
///
/// @param places absent if the client is trusted to name any place outside the server's own folder
/// @param dataFolder the server's own
public record Writing(
    Lookup lookup,
    Change change,
    Tables tables,
    Settings settings,
    Optional<Places> places,
    Location dataFolder,
    Instant now) {

  public Rights rights() {
    return lookup.rights();
  }

  /// A table that is not read-only, and on which the caller has these privileges.
  public Table writable(TableName name, Privilege... privileges) {
    Table table = lookup.table(name);
    rights().require(table, privileges);
    return Guards.changeable(table);
  }

  public Table owned(TableName name) {
    Table table = lookup.table(name);
    rights().requireOwner(table);
    return Guards.changeable(table);
  }

  /// Engines name the owner in ways of their own, so one that the caller cannot choose gives way to
  /// the caller.
  public Owner ownerFor(Owner wanted) {
    return wanted.name().isEmpty() || (rights().isLimited() && !rights().actsAs(wanted))
        ? Owner.user(rights().user().name())
        : wanted;
  }

  /// The place that a client names, if it may.
  ///
  /// @param usual where the object would be if no place were named
  /// @param target the table that the place is to be part of, if it exists already
  Location place(@Nullable String given, Location usual, @Nullable TableName target) {
    if (given == null || given.isEmpty() || given.equals(usual.toString())) {
      return usual;
    }
    Location place = settings.locate(given);
    if (!place.equals(usual)) {
      requireUsable(place, target);
    }
    return place;
  }

  void requireUsable(Location place, @Nullable TableName target) {
    places.ifPresent(guard -> guard.requireUsable(place, target));
    if (place.isLocal()) {
      Location real = tables.storage().canonical(place);
      Location warehouse = tables.warehouse();
      if (dataFolder.contains(real)
          && !(warehouse.isLocal() && tables.storage().canonical(warehouse).contains(real))) {
        throw Guards.invalid("%s is among Skep's own files; choose another path", place);
      }
      change.requireNotInternal(place);
    }
  }

  /// Checks the properties that a client changes: Skep keeps facts of its own among them, and one
  /// names a file.
  void requireSettable(Map<String, String> old, Map<String, String> next) {
    places.ifPresent(
        guard -> {
          Map<String, String> changed = new HashMap<>(next);
          changed.entrySet().removeAll(old.entrySet());
          guard.requireSettable(changed);
        });
  }

  /// Sees to it that a folder exists, unless it is in a store that only the client knows.
  ///
  /// @return whether it may hold files already
  boolean provide(Location folder) {
    boolean isInNew = change.isNew(folder.parent());
    return switch (isInNew ? Presence.ABSENT : look(folder)) {
      case PRESENT -> true;
      case OUT_OF_REACH -> false;
      case ABSENT -> {
        change.createFolder(folder);
        yield false;
      }
    };
  }

  enum Presence {
    PRESENT,
    ABSENT,
    OUT_OF_REACH
  }

  Presence look(Location folder) {
    try {
      return tables.storage().exists(folder) ? Presence.PRESENT : Presence.ABSENT;
    } catch (SkepException failure) {
      if (failure.code() == ErrorCode.NOT_SUPPORTED) {
        return Presence.OUT_OF_REACH;
      }
      throw failure;
    }
  }

  /// As in Hive, a time of change that the client gives stands.
  Map<String, String> stamped(Map<String, String> properties) {
    return properties.getOrDefault(Stamps.CHANGED, "0").equals("0")
        ? Stamps.changed(properties, now)
        : properties;
  }
}
