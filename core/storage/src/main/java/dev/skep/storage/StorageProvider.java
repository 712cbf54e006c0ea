package dev.skep.storage;

/// A service that reaches the stores of some URL schemes.
public interface StorageProvider {
  boolean serves(String scheme);

  Storage open(String scheme, String authority);
}
