package dev.skep.metastore;

/// @param original the query as the user wrote it
/// @param expanded the query that is run
/// @param database where its unqualified table names are looked up
public record ViewText(String original, String expanded, String database) {}
