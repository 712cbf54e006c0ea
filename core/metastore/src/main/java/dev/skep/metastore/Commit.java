package dev.skep.metastore;

public record Commit(long number, Intent intent) {}
