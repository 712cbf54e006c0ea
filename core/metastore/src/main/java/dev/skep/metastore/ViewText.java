package dev.skep.metastore;

/// @param original the query as the user wrote it
/// @param expanded the query that is run, whose table names mean the same in every database
public record ViewText(String original, String expanded) {}
