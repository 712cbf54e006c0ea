package dev.skep.functions.aggregate;

import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Aggregate;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// Aggregates that keep a group's values, or a summary of them. All skip NULLs.
public final class DistributionAggregates implements FunctionFamily {
  private static final String FRACTIONS =
      " The fraction is a constant from 0 to 1; an array of fractions gives an array.";

  @Override
  public String title() {
    return "Percentiles, histograms and collecting aggregates";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Aggregate(
            Help.of(
                "collect_list",
                "collect_list(a)",
                "The array of the values that are not NULL, in the order of their rows."),
            call -> Collected.bind(call, false)),
        new Aggregate(
            Help.of(
                "collect_set", "collect_set(a)", "Like collect_list, with each value only once."),
            call -> Collected.bind(call, true)),
        new Aggregate(
            Help.of(
                "percentile",
                "percentile(integer, fraction)",
                "The exact percentile of integers, interpolated between the two nearest."
                    + FRACTIONS),
            call -> ExactPercentile.bind(call, Parameters::integral, true)),
        new Aggregate(
            Help.of(
                "percentile_cont",
                "percentile_cont(fraction) WITHIN GROUP (ORDER BY x)",
                "The exact percentile of numbers, interpolated between the two nearest."
                    + FRACTIONS),
            call -> ExactPercentile.bind(call, BasicAggregates::measure, true)),
        new Aggregate(
            Help.of(
                "percentile_disc",
                "percentile_disc(fraction) WITHIN GROUP (ORDER BY x)",
                "The number that is a fraction of the way through the sorted numbers, or the next one up, as a DOUBLE."
                    + FRACTIONS),
            call -> ExactPercentile.bind(call, BasicAggregates::measure, false)),
        new Aggregate(
            Help.of(
                "percentile_approx",
                "percentile_approx(x, fraction[, bins])",
                "A percentile estimated from a histogram, of 10,000 bins by default. The fraction is a constant above 0 and below 1; an array of fractions gives an array."),
            Histogram::bindPercentile),
        new Aggregate(
            Help.of(
                "histogram_numeric",
                "histogram_numeric(x, bins)",
                "A histogram whose bins follow the data: an array of structs of a centre x and a count y."),
            Histogram::bindBins),
        new Aggregate(
            Help.of(
                "approx_distinct",
                "approx_distinct(a)",
                "The number of distinct values: exact up to 256, and beyond that usually within 2%."),
            DistinctEstimate::bind),
        new Aggregate(
            Help.of(
                "ngrams",
                "ngrams(sentences, n, k[, precision])",
                "The k commonest runs of n words, as structs of ngram and estfrequency. Takes an array of words or an array of such arrays. Counts are exact up to 20,000 different runs; k times precision, if more than 10,000, sets how many are kept."),
            Ngrams::bindPlain),
        new Aggregate(
            Help.of(
                "context_ngrams",
                "context_ngrams(sentences, pattern, k[, precision])",
                "Like ngrams, for the words that fill the NULLs in a pattern such as `array('to', NULL)`."),
            Ngrams::bindInContext));
  }
}
