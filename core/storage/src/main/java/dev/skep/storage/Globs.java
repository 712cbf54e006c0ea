package dev.skep.storage;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// Expands `*`, `?`, `[a-z]` and `{a,b}` in any level of a path.
public final class Globs {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private Globs() {}

  /// The files and folders that match, sorted. A path that exists as written stands for itself, and
  /// wildcards match no hidden name.
  public static List<Location> expand(Storage storage, Location pattern) {
    if (storage.exists(pattern)) {
      return List.of(pattern);
    }
    if (!WILDCARD.matcher(pattern.path()).find()) {
      return List.of();
    }
    List<Location> matches = new ArrayList<>();
    for (Location parent : expand(storage, pattern.parent())) {
      if (storage.status(parent).isPresent()) {
        continue;
      }
      storage
          .list(parent, matcher(pattern))
          .ifPresent(
              listing -> {
                listing.files().forEach(file -> matches.add(file.location()));
                matches.addAll(listing.folders());
              });
    }
    return matches.stream().sorted().toList();
  }

  private static Predicate<String> matcher(Location pattern) {
    if (!WILDCARD.matcher(pattern.name()).find()) {
      return pattern.name()::equals;
    }
    try {
      PathMatcher glob = FileSystems.getDefault().getPathMatcher("glob:" + pattern.name());
      return name -> !Storage.isHidden(name) && glob.matches(Path.of(name));
    } catch (PatternSyntaxException e) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "%s is neither a file nor a valid pattern: %s".formatted(pattern, e.getDescription()),
          e);
    }
  }
}
