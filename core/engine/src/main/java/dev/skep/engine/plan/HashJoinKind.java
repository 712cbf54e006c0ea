package dev.skep.engine.plan;

/// What a hash join yields. The build side is held in memory and the probe side streams past it.
public enum HashJoinKind {
  INNER,
  /// Also the probe rows that match nothing.
  PROBE_OUTER,
  /// Also the build rows that match nothing.
  BUILD_OUTER,
  FULL_OUTER,
  /// Like PROBE_OUTER, but a second match for a probe row is an error: a scalar subquery.
  SINGLE,
  /// Each probe row that has a match, once.
  PROBE_SEMI,
  PROBE_ANTI,
  /// Each build row that has a match, once.
  BUILD_SEMI,
  BUILD_ANTI,
  /// Each probe row, with a BOOLEAN that says whether it has a match and is never NULL.
  MARK;

  /// Whether its rows have columns of both sides.
  public boolean yieldsPairs() {
    return this == INNER || this == BUILD_OUTER || padsProbeRows();
  }

  /// Whether a probe row that matches nothing is paired with NULLs.
  public boolean padsProbeRows() {
    return this == PROBE_OUTER || this == FULL_OUTER || this == SINGLE;
  }

  public boolean yieldsUnmatchedProbeRows() {
    return padsProbeRows() || this == PROBE_ANTI || this == MARK;
  }

  /// Whether build rows follow once all probing is done, depending on whether they were matched.
  public boolean yieldsBuildRowsLast() {
    return this == BUILD_OUTER || this == FULL_OUTER || this == BUILD_SEMI || this == BUILD_ANTI;
  }
}
