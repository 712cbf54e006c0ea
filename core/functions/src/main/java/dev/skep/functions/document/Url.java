package dev.skep.functions.document;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.string.Needle;
import dev.skep.functions.string.Slices;
import dev.skep.functions.text.Ascii;
import java.util.Arrays;
import java.util.Optional;

/// One URL after another, parted as `java.net.URL` does it, and so as Hive does. For one thread.
final class Url {
  enum Part {
    PROTOCOL,
    AUTHORITY,
    USERINFO,
    HOST,
    FILE,
    PATH,
    QUERY,
    REF;

    static Optional<Part> named(String name) {
      return Arrays.stream(values()).filter(part -> part.name().equals(name)).findAny();
    }
  }

  private static final String[] PROTOCOLS = {"https", "http", "ftp", "file", "mailto", "jar"};

  private byte[] data = {};
  private String protocol = "";
  private long authority;
  private long user;
  private long host;
  private long file;
  private long path;
  private long query;
  private long reference;

  /// Whether the text is a URL with a known protocol.
  boolean parse(Bytes text) {
    data = text.data();
    int start = Ascii.trimStart(data, text.start(), text.end());
    int end = Ascii.trimEnd(data, start, text.end());
    int colon = find(':', start, end);
    if (colon == end || !parseProtocol(start, colon)) {
      return false;
    }
    int hash = find('#', colon, end);
    int question = find('?', colon, hash);
    reference = hash < end ? Slices.of(hash + 1, end) : Slices.NULL;
    query = question < hash ? Slices.of(question + 1, hash) : Slices.NULL;
    authority = Slices.NULL;
    user = Slices.NULL;
    host = Slices.EMPTY;
    int pathStart = colon + 1;
    if (hasTwoSlashes(pathStart, question) && !hasTwoSlashes(pathStart + 2, question)) {
      pathStart = find('/', colon + 3, question);
      if (!parseAuthority(colon + 3, pathStart)) {
        return false;
      }
    }
    path = Slices.of(pathStart, question);
    file = Slices.of(pathStart, hash);
    return true;
  }

  void append(Part part, BytesBuilder out) {
    switch (part) {
      case PROTOCOL -> out.append(protocol);
      case AUTHORITY -> append(authority, out);
      case USERINFO -> append(user, out);
      case HOST -> append(host, out);
      case FILE -> append(file, out);
      case PATH -> append(path, out);
      case QUERY -> append(query, out);
      case REF -> append(reference, out);
    }
  }

  /// Appends the value of the query's first parameter with that name, or NULL.
  void appendParameter(Needle name, BytesBuilder out) {
    int end = query == Slices.NULL ? -1 : Slices.end(query);
    for (int start = Math.max(0, Slices.start(query)); start < end; ) {
      int stop = find('&', start, end);
      int equals = start + name.length();
      if (equals < stop && data[equals] == '=' && name.isAt(data, start)) {
        append(Slices.of(equals + 1, stop), out);
        return;
      }
      start = stop + 1;
    }
    out.appendNull();
  }

  private boolean parseProtocol(int start, int end) {
    for (String known : PROTOCOLS) {
      if (Ascii.equalsIgnoreCase(data, start, end, known)) {
        protocol = known;
        return true;
      }
    }
    return false;
  }

  private boolean parseAuthority(int start, int end) {
    authority = Slices.of(start, end);
    int at = find('@', start, end);
    if (at < end && find('@', at + 1, end) < end) {
      return true;
    }
    int hostStart = at < end ? at + 1 : start;
    user = at < end ? Slices.of(start, at) : Slices.NULL;
    boolean isBracketed = hostStart < end && data[hostStart] == '[';
    int hostEnd = isBracketed ? find(']', hostStart, end) + 1 : find(':', hostStart, end);
    host = Slices.of(hostStart, hostEnd);
    if (find(' ', hostStart, end) < end) {
      return false;
    }
    return hostEnd == end
        || (hostEnd < end
            && data[hostEnd] == ':'
            && Ascii.skipDigits(data, hostEnd + 1, end) == end);
  }

  private boolean hasTwoSlashes(int position, int end) {
    return position + 2 <= end && data[position] == '/' && data[position + 1] == '/';
  }

  /// Gives `end` if there is no such mark.
  private int find(char mark, int start, int end) {
    int position = start;
    while (position < end && data[position] != mark) {
      position++;
    }
    return position;
  }

  private void append(long slice, BytesBuilder out) {
    if (slice == Slices.NULL) {
      out.appendNull();
    } else {
      out.append(data, Slices.start(slice), Slices.end(slice) - Slices.start(slice));
    }
  }
}
