package dev.skep.storage;

import java.io.Serializable;
import java.time.Instant;

/// A file as a listing found it.
///
/// @param version changes whenever the content may have, even within one second; caches key on it
public record FileStatus(Location location, long length, Instant modified, String version)
    implements Serializable {}
