package dev.skep.metastore;

public record Owner(String name, Kind kind) {
  public enum Kind {
    USER,
    ROLE,
    GROUP
  }

  public static Owner user(String name) {
    return new Owner(name, Kind.USER);
  }
}
