package dev.skep.engine;

import dev.skep.engine.aggregate.Aggregation;
import dev.skep.engine.join.JoinBuild;
import dev.skep.engine.join.KeyFilter;
import dev.skep.engine.operator.GenerateOperator;
import dev.skep.engine.operator.Generators;
import dev.skep.engine.operator.RowOperators;
import dev.skep.engine.operator.ValuesSource;
import dev.skep.engine.pipeline.Branch;
import dev.skep.engine.pipeline.Meter;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.Pipeline;
import dev.skep.engine.pipeline.RowBuffer;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.PhysicalPlan.Aggregate;
import dev.skep.engine.plan.PhysicalPlan.Expand;
import dev.skep.engine.plan.PhysicalPlan.Filter;
import dev.skep.engine.plan.PhysicalPlan.Generate;
import dev.skep.engine.plan.PhysicalPlan.HashJoin;
import dev.skep.engine.plan.PhysicalPlan.JoinFilter;
import dev.skep.engine.plan.PhysicalPlan.Limit;
import dev.skep.engine.plan.PhysicalPlan.Project;
import dev.skep.engine.plan.PhysicalPlan.Scan;
import dev.skep.engine.plan.PhysicalPlan.Shared;
import dev.skep.engine.plan.PhysicalPlan.Sort;
import dev.skep.engine.plan.PhysicalPlan.UnionAll;
import dev.skep.engine.plan.PhysicalPlan.Values;
import dev.skep.engine.plan.PhysicalPlan.Window;
import dev.skep.engine.plan.PhysicalPlan.Write;
import dev.skep.engine.plan.Steps;
import dev.skep.engine.scan.ScanCutoff;
import dev.skep.engine.scan.TableScan;
import dev.skep.engine.script.ScriptRun;
import dev.skep.engine.sort.Sorting;
import dev.skep.engine.sort.TopRows;
import dev.skep.engine.spill.BatchStore;
import dev.skep.engine.spill.Workspace;
import dev.skep.engine.window.Windowing;
import dev.skep.engine.write.FileWriting;
import dev.skep.engine.write.KeyedWriting;
import dev.skep.engine.write.Stretches;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.user.UserFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// Cuts a plan into pipelines at the steps that must see all their input before they yield
/// anything.
final class PipelineBuilder {
  private final ExecutionContext context;
  private final FunctionContext functions;
  private final Workspace workspace;
  private final Links links;
  private final List<Pipeline> pipelines = new ArrayList<>();
  private final Map<PhysicalPlan, Meter> meters = new IdentityHashMap<>();
  private final Map<Scan, ScanCutoff> cutoffs = new IdentityHashMap<>();
  private final Map<Integer, Pending<KeyFilter>> joinFilters = new HashMap<>();
  private final Map<Integer, Pending<Source>> sharedRows = new HashMap<>();

  /// Something that can be used once a pipeline has finished.
  private record Pending<T>(Pipeline maker, Supplier<T> value) {}

  PipelineBuilder(ExecutionContext context, Workspace workspace, Links links) {
    this.links = links;
    this.context = context;
    this.functions = context.functions();
    this.workspace = workspace;
  }

  /// The pipelines, each after all that it needs.
  List<Pipeline> build(PhysicalPlan plan, Sink results) {
    pipelines.add(new Pipeline(branches(plan), links.output(results), new Meter()));
    return pipelines;
  }

  Map<PhysicalPlan, Meter> meters() {
    return meters;
  }

  private List<Branch> branches(PhysicalPlan plan) {
    return switch (plan) {
      case Scan scan -> scan(scan);
      case Values values -> start(plan, ValuesSource.of(values, functions), List.of());
      case PhysicalPlan.Receive receive -> start(plan, links.rows(receive), List.of());
      case Filter filter -> stream(filter, () -> RowOperators.filter(filter, functions));
      case Project project -> stream(project, () -> RowOperators.project(project, functions));
      case Expand expand -> stream(expand, () -> RowOperators.expand(expand, functions));
      case Generate generate -> generate(generate);
      case PhysicalPlan.Transform transform -> {
        ScriptRun run = new ScriptRun(transform, context, workspace.threads());
        end(transform, branches(transform.input()), run.input());
        yield start(transform, run, List.of());
      }
      case HashJoin join -> join(join);
      case UnionAll union ->
          union.inputs().stream().flatMap(input -> branches(input).stream()).toList();
      case Aggregate aggregate -> {
        Aggregation sink = new Aggregation(aggregate, functions, workspace);
        yield resume(aggregate, sink, sink.source());
      }
      case Sort sort when TopRows.suits(sort, workspace) -> {
        TopRows sink = new TopRows(sort, workspace.memory());
        if (!sort.keys().isEmpty()) {
          ScanCutoff.trace(sort.input(), sort.keys().getFirst().column().id(), sink.cutoff())
              .ifPresent(top -> cutoffs.put(top.scan(), top));
        }
        yield resume(sort, sink, sink.source());
      }
      case Sort sort -> {
        Sorting sink = new Sorting(sort.types(), sort.keys(), Sorting.Groups.NONE, workspace);
        List<Branch> sorted = resume(sort, sink, sink.source((_, rows) -> rows.batches()));
        yield sort.limit() == Long.MAX_VALUE ? sorted : limit(sort, sorted, 0, sort.limit());
      }
      case Window window -> {
        Windowing sink = new Windowing(window, functions, workspace);
        yield resume(window, sink, sink.source());
      }
      case Limit limit -> limit(limit, branches(limit.input()), limit.offset(), limit.count());
      case Shared shared -> shared(shared);
      case Write write when write.input().types().size() > write.target().schema().size() -> {
        KeyedWriting sink = new KeyedWriting(write, context, workspace);
        yield resume(write, sink, sink.source());
      }
      case Write write -> {
        FileWriting sink = new FileWriting(write, context, workspace.memory());
        List<Branch> input = branches(write.input());
        if (write.order() == Write.Order.ACROSS_FILES) {
          input =
              input.stream()
                  .map(branch -> branch.from(new Stretches(branch.source(), workspace.threads())))
                  .toList();
        }
        yield start(write, sink.source(), List.of(end(write, input, sink)));
      }
    };
  }

  private List<Branch> scan(Scan scan) {
    List<Pipeline> needs = new ArrayList<>();
    List<TableScan.ColumnFilter> filters = new ArrayList<>();
    for (JoinFilter filter : scan.joinFilters()) {
      Pending<KeyFilter> pending = joinFilters.get(filter.id());
      if (pending != null) {
        needs.add(pending.maker());
      }
      filters.add(
          new TableScan.ColumnFilter(
              filter.position(),
              pending == null ? () -> links.filter(filter.id()) : pending.value()));
    }
    return start(
        scan, new TableScan(scan, filters, cutoffs.remove(scan), context, workspace), needs);
  }

  private List<Branch> join(HashJoin join) {
    if (links.finishedBuild(join).orElse(null) instanceof JoinBuild finished) {
      Branch.Step probe = new Branch.Step(finished::newProbe, meter(join));
      return finished.makesProbingPointless()
          ? List.of()
          : branches(join.probe()).stream().map(branch -> branch.then(probe)).toList();
    }
    JoinBuild build = new JoinBuild(join, functions, workspace);
    Pipeline building = end(join, branches(join.build()), build);
    for (JoinFilter filter : join.joinFilters()) {
      joinFilters.put(filter.id(), new Pending<>(building, () -> build.filter(filter.position())));
    }
    Branch.Step probe = new Branch.Step(build::newProbe, meter(join));
    List<Branch> branches = new ArrayList<>();
    for (Branch branch : branches(join.probe())) {
      branches.add(branch.then(probe).needing(building, build::makesProbingPointless));
    }
    branches.add(
        Branch.of(build.lastRows(), meter(join), List.of())
            .needing(building, () -> !build.hasLastRows())
            .afterEarlier());
    return branches;
  }

  private List<Branch> limit(PhysicalPlan plan, List<Branch> input, long offset, long count) {
    long wanted = Math.min(count, Long.MAX_VALUE - offset) + offset;
    RowBuffer sink = new RowBuffer(wanted, new BatchStore(plan.types(), workspace, "LIMIT"));
    return start(plan, sink.source(offset), List.of(end(plan, input, sink)));
  }

  private List<Branch> shared(Shared shared) {
    Pending<Source> rows = sharedRows.get(shared.id());
    if (rows == null) {
      RowBuffer sink =
          new RowBuffer(
              Long.MAX_VALUE, new BatchStore(shared.types(), workspace, "a shared subquery"));
      rows = new Pending<>(end(shared, branches(shared.input()), sink), () -> sink.source(0));
      sharedRows.put(shared.id(), rows);
    }
    return start(shared, rows.value().get(), List.of(rows.maker()));
  }

  private List<Branch> start(PhysicalPlan plan, Source source, List<Pipeline> needs) {
    return List.of(Branch.of(source, meter(plan), needs));
  }

  private List<Branch> generate(Generate generate) {
    if (UserFunction.ofKey(generate.function()).isEmpty()) {
      return stream(generate, () -> new GenerateOperator(generate, functions));
    }
    Generators generators = new Generators(generate, functions);
    List<Branch> branches = new ArrayList<>(stream(generate, generators::newOperator));
    branches.add(Branch.of(generators.lastRows(), meter(generate), List.of()).afterEarlier());
    return branches;
  }

  private List<Branch> stream(PhysicalPlan.Unary plan, Supplier<Operator> operator) {
    Branch.Step step = new Branch.Step(operator, meter(plan));
    boolean isSerial = Steps.isSerial(plan);
    return branches(plan.input()).stream()
        .map(branch -> isSerial ? branch.from(Stretches.single(branch.source())) : branch)
        .map(branch -> branch.then(step))
        .toList();
  }

  /// Ends the input's pipeline in a sink, and starts the next with that sink's results.
  private List<Branch> resume(PhysicalPlan.Unary plan, Sink sink, Source results) {
    return start(plan, results, List.of(end(plan, branches(plan.input()), sink)));
  }

  private Pipeline end(PhysicalPlan plan, List<Branch> input, Sink sink) {
    Pipeline pipeline = new Pipeline(input, sink, meter(plan));
    pipelines.add(pipeline);
    return pipeline;
  }

  private Meter meter(PhysicalPlan plan) {
    return meters.computeIfAbsent(plan, _ -> new Meter());
  }
}
