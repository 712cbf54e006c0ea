package dev.skep.storage;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Where a file or folder is, on any store.
///
/// As in Hadoop, the path is plain text and not percent-encoded: `%` and spaces stand for
/// themselves.
///
/// @param authority empty for local files
/// @param path absolute, with no `.`, `..`, doubled or trailing slash
public record Location(String scheme, String authority, String path)
    implements Comparable<Location>, Serializable {
  private static final String LOCAL_SCHEME = "file";
  private static final Pattern URL =
      Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):(?://([^/]*)|(?=/))(.*)", Pattern.DOTALL);

  private static final Location WORKING_FOLDER = of(Path.of(""));

  public Location {
    scheme = scheme.toLowerCase(Locale.ROOT);
    path = normalize(path);
  }

  public static Location of(Path file) {
    return new Location(LOCAL_SCHEME, "", file.toAbsolutePath().toString());
  }

  /// A URL, or a path that is absolute on this location's store or relative to this location.
  public Location resolve(String text) {
    Matcher url = URL.matcher(text);
    if (url.matches()) {
      return new Location(url.group(1), Objects.requireNonNullElse(url.group(2), ""), url.group(3));
    }
    return text.startsWith("/") ? new Location(scheme, authority, text) : child(text);
  }

  /// Reads what `toString` wrote. A bare path is local.
  public static Location parse(String text) {
    return WORKING_FOLDER.resolve(text);
  }

  public Location child(String name) {
    return new Location(scheme, authority, path + "/" + name);
  }

  /// The root is its own parent.
  public Location parent() {
    return new Location(scheme, authority, path.substring(0, path.lastIndexOf('/')));
  }

  public Location root() {
    return new Location(scheme, authority, "/");
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  public boolean isLocal() {
    return scheme.equals(LOCAL_SCHEME);
  }

  /// Whether `other` is this location or lies below it.
  public boolean contains(Location other) {
    return scheme.equals(other.scheme)
        && authority.equals(other.authority)
        && (path.equals("/") || path.equals(other.path) || other.path.startsWith(path + "/"));
  }

  /// Where this location, which lies in `from`, would be if `from` were moved to `to`.
  public Location rebase(Location from, Location to) {
    return to.child(path.substring(from.path.length()));
  }

  @Override
  public int compareTo(Location other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return scheme + ":" + (authority.isEmpty() ? "" : "//" + authority) + path;
  }

  private static String normalize(String path) {
    if (path.startsWith("/")
        && !path.endsWith("/")
        && !path.endsWith(".")
        && !path.contains("//")
        && !path.contains("./")) {
      return path;
    }
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.addLast(name);
      }
    }
    return "/" + String.join("/", names);
  }
}
