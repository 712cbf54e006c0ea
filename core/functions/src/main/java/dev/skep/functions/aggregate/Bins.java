package dev.skep.functions.aggregate;

import java.util.Arrays;

/// A histogram in the manner of Ben-Haim and Tom-Tov: centres in ascending order, each with the
/// number of values that it stands for. It is exact until it has to join bins.
record Bins(int size, double[] centres, double[] heights) {
  static final Bins EMPTY = new Bins(0, new double[0], new double[0]);

  /// @param values which are sorted in place; equal ones are joined by [#plus]
  static Bins ofValues(double[] values) {
    Arrays.sort(values);
    double[] heights = new double[values.length];
    Arrays.fill(heights, 1);
    return new Bins(values.length, values, heights);
  }

  /// The histogram of both, in at most `limit + slack` bins. Slack saves the last rounds of
  /// joining.
  Bins plus(Bins other, int limit, int slack) {
    double[] allCentres = new double[size + other.size];
    double[] allHeights = new double[allCentres.length];
    int count = 0;
    for (int mine = 0, theirs = 0; mine < size || theirs < other.size; ) {
      boolean isMine =
          theirs == other.size
              || (mine < size && Double.compare(centres[mine], other.centres[theirs]) < 0);
      double centre = isMine ? centres[mine] : other.centres[theirs];
      if (count == 0 || Double.compare(allCentres[count - 1], centre) != 0) {
        allCentres[count++] = centre;
      }
      allHeights[count - 1] += isMine ? heights[mine++] : other.heights[theirs++];
    }
    while (count > limit + slack) {
      // Without slack, taking half at a time lets a later round see the gaps that this one widens.
      count =
          joinClosest(
              allCentres,
              allHeights,
              count,
              slack > 0 ? count - limit : Math.ceilDiv(count - limit, 2));
    }
    return new Bins(count, Arrays.copyOf(allCentres, count), Arrays.copyOf(allHeights, count));
  }

  /// Interpolates between neighbouring centres, as Hive does.
  double percentile(double fraction) {
    double total = Arrays.stream(heights).sum();
    double before = 0;
    int bin = 0;
    while ((before + heights[bin]) / total < fraction) {
      before += heights[bin++];
    }
    return bin == 0
        ? centres[0]
        : centres[bin - 1]
            + (fraction * total - before) * (centres[bin] - centres[bin - 1]) / heights[bin];
  }

  /// Joins at least one and at most `excess` of the closest pairs of neighbours, and gives the new
  /// size.
  private static int joinClosest(double[] centres, double[] heights, int size, int excess) {
    double[] gaps = new double[size - 1];
    for (int bin = 0; bin < gaps.length; bin++) {
      gaps[bin] = centres[bin + 1] - centres[bin];
    }
    double widest = new RankedValues(gaps).at(excess - 1);
    int kept = 0;
    for (int bin = 0; bin < size; bin++, kept++) {
      double centre = centres[bin];
      double height = heights[bin];
      if (bin + 1 < size
          && bin - kept < excess
          && Double.compare(centres[bin + 1] - centre, widest) <= 0) {
        bin++;
        double joined = height + heights[bin];
        centre = centre * (height / joined) + centres[bin] / joined * heights[bin];
        height = joined;
      }
      centres[kept] = centre;
      heights[kept] = height;
    }
    return kept;
  }
}
