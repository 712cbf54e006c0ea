package dev.skep.planner.bind;

import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.Relation;
import dev.skep.hiveql.tree.Relation.Sample;
import dev.skep.hiveql.tree.Term;
import dev.skep.planner.bind.scalar.Calls;
import dev.skep.planner.bind.scalar.Errors;
import dev.skep.planner.logical.BucketLayout;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.SomeBuckets;
import dev.skep.planner.logical.TableSource;
import dev.skep.storage.FileStatus;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Applies a table's TABLESAMPLE clause.
record Samples(Environment environment, Relation.Table table) {
  private static final double WHOLE_PERCENT = 100;

  static Expression bucketNumber(Calls calls, List<Expression> keys, int count, int version) {
    Expression hash = calls.call(BucketLayout.hashFunction(version), keys);
    Expression positive = calls.call("&", hash, Calls.integer(Integer.MAX_VALUE));
    return calls.call("%", positive, Calls.integer(count));
  }

  /// The table without those files that the sample takes no row from.
  TableSource narrow(TableSource source) {
    BucketLayout layout = source.buckets().orElse(null);
    if (layout == null
        || !(table.sample() instanceof Sample.Bucket sample)
        || !sample.keys().isEmpty()) {
      return source;
    }
    // A row's two bucket numbers are remainders of one hash, so they agree modulo any common
    // factor.
    int common =
        BigInteger.valueOf(layout.count()).gcd(BigInteger.valueOf(sample.count())).intValue();
    Set<Integer> wanted =
        IntStream.range(0, layout.count())
            .filter(bucket -> (bucket - (sample.bucket() - 1L)) % common == 0)
            .boxed()
            .collect(Collectors.toSet());
    return new SomeBuckets(source, layout, wanted);
  }

  /// @param stored absent for a view or common table
  FromPart take(FromPart rows, Catalog.@Nullable Table stored) {
    Sample sample = table.sample();
    if (sample == null) {
      return rows;
    }
    Block block = new Block(environment, rows.scope());
    PlanBuilder builder = block.builder(rows.plan());
    switch (sample) {
      case Sample.RowCount(long count) ->
          builder.add(input -> new LogicalPlan.Limit(input, 0, count));
      case Sample.Percent(double percent) -> builder.filter(inPercent(percent));
      case Sample.ByteLength(long bytes) -> builder.filter(byChance(share(bytes, stored)));
      case Sample.Bucket bucket -> builder.filter(inBucket(bucket, block, stored));
    }
    return new FromPart(builder.plan(), rows.scope());
  }

  private Expression inPercent(double percent) {
    if (percent < 0 || percent > WHOLE_PERCENT) {
      throw Errors.invalid(table.name().position(), "TABLESAMPLE takes 0 to 100 PERCENT");
    }
    return byChance(percent / WHOLE_PERCENT);
  }

  private Expression byChance(double share) {
    Calls calls = environment.calls();
    return share >= 1
        ? Expression.TRUE
        : calls.call("<", calls.call("rand"), new Expression.Literal(Primitive.DOUBLE, share));
  }

  private double share(long bytes, Catalog.@Nullable Table stored) {
    if (stored == null) {
      throw Errors.invalid(
          table.name().position(),
          table.name() + " has no files to sample by size; use PERCENT or ROWS");
    }
    TableSource source = stored.source();
    long total =
        source.allFiles().groups().stream()
            .flatMap(group -> group.files().stream())
            .mapToLong(FileStatus::length)
            .sum();
    return (double) bytes / Math.max(total, 1);
  }

  private Expression inBucket(Sample.Bucket sample, Block block, Catalog.@Nullable Table stored) {
    if (sample.bucket() < 1 || sample.bucket() > sample.count()) {
      throw Errors.invalid(
          sample.position(),
          "There is no bucket %d out of %d".formatted(sample.bucket(), sample.count()));
    }
    List<Term> keys = new ArrayList<>(sample.keys());
    if (keys.isEmpty() && stored != null) {
      stored.bucketColumns().forEach(name -> keys.add(new Term.Name(List.of(Identifier.of(name)))));
    }
    if (keys.isEmpty()) {
      throw Errors.invalid(
          sample.position(),
          table.name() + " has no buckets; say what to sample by, as in ON rand()");
    }
    Calls calls = environment.calls();
    List<Expression> values = keys.stream().map(block.in(Clause.VALUE)::bind).toList();
    int version = stored == null ? 2 : stored.bucketingVersion();
    return calls.call(
        "=",
        bucketNumber(calls, values, sample.count(), version),
        Calls.integer(sample.bucket() - 1L));
  }
}
