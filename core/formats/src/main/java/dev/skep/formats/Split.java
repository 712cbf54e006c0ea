package dev.skep.formats;

import dev.skep.storage.FileStatus;
import java.io.Serializable;

/// A byte range of a file. It owns the lines, row groups or stripes that begin inside it.
public record Split(FileStatus file, long start, long length) implements Serializable {
  public static Split whole(FileStatus file) {
    return new Split(file, 0, file.length());
  }
}
