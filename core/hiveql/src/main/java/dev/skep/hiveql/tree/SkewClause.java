package dev.skep.hiveql.tree;

import java.util.List;

/// `SKEWED BY (columns) ON (values) [STORED AS DIRECTORIES]`
public record SkewClause(
    List<String> columns, List<List<String>> values, boolean storedAsDirectories) {}
