package dev.forager.session;

import com.google.common.base.Stopwatch;
import dev.forager.catalog.Tables;
import dev.forager.commit.RejectsTable;
import dev.forager.commit.Staging;
import dev.forager.error.ForagerException;
import dev.forager.load.Insert;
import dev.forager.load.InsertResult;
import dev.forager.load.InsertResult.Status;
import dev.forager.load.Load;
import dev.forager.load.Outcome;
import dev.forager.output.TableWriter;
import dev.forager.pipeline.LoadRunner;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.query.Functions;
import dev.forager.scan.ScanPlan;
import dev.forager.storage.PartitionNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Table;

/** The driver's side of a load: it stages, plans, launches, and learns the outcome. */
final class Loader {
  private final Context context;
  private final LoadRunner runner;
  private final Increments increments;

  Loader(Context context, LoadRunner runner) {
    this.context = context;
    this.runner = runner;
    this.increments = new Increments(context);
  }

  /** A failure in the commit step is part of the outcome. One before it is thrown. */
  Outcome run(BoundQuery query, List<PlannedInsert> planned, Functions functions) {
    List<InsertResult> earlier = new ArrayList<>();
    List<PlannedInsert> open = new ArrayList<>();
    for (PlannedInsert insert : planned) {
      Optional<InsertResult> done = committed(insert);
      if (done.isPresent()) {
        earlier.add(done.get());
      } else if (insert.isNeedless(context)) {
        context.listener().note("Nothing to load into " + insert.target().name() + ": it exists.");
      } else {
        TableWriter.check(insert.target(), context.settings());
        open.add(insert);
      }
    }
    Outcome outcome =
        open.isEmpty()
            ? new Outcome(List.of(), List.of(), List.of())
            : load(query, open, functions);
    return new Outcome(
        Stream.concat(earlier.stream(), outcome.inserts().stream()).toList(),
        outcome.notes(),
        outcome.unfinished());
  }

  private Outcome load(BoundQuery bound, List<PlannedInsert> planned, Functions functions) {
    List<Staging> stagings = new ArrayList<>();
    try {
      List<Insert> inserts = new ArrayList<>();
      for (PlannedInsert insert : planned) {
        inserts.add(stage(insert, stagings));
      }
      BoundQuery query =
          bound.finished(
              planned.stream().map(PlannedInsert::rows).toList(),
              bound.sources().stream().map(source -> refreshed(source, planned)).toList(),
              functions);
      Increments.Reading reading =
          increments.plan(query, planned, query.needsOneTask() ? 1 : runner.parallelism());
      Load load =
          new Load(
              query.reading(reading.scan()),
              inserts,
              context.options().catalog(),
              reading.scan().unfinished(),
              reading.bookmark());
      if (runner.isDetached()) {
        runner.run(load, reading.scan().tasks(), progress -> {});
        stagings.forEach(Staging::leave);
        stagings.clear();
        return launched(load);
      }
      Outcome outcome = launch(load, reading.scan());
      for (int i = 0; i < planned.size(); i++) {
        registerIfTemporary(planned.get(i).target(), outcome.inserts().get(i).partitions());
      }
      return outcome;
    } finally {
      stagings.forEach(Staging::close);
    }
  }

  private Insert stage(PlannedInsert insert, List<Staging> stagings) {
    Target target = insert.target();
    Table newTable = insert.newTable();
    if (newTable != null && target.temporary()) {
      context.catalog().createTable(newTable);
      newTable = null;
    }
    RejectsTable rejects = RejectsTable.of(context.catalog(), target, insert.loadId());
    Staging staging = context.commits().stage(target, insert.loadId());
    stagings.add(staging);
    if (!runner.isInProcess() || runner.isDetached()) {
      staging.mayOutliveDriver();
    }
    return new Insert(insert.loadId(), target, staging.folder(), rejects, newTable);
  }

  /**
   * The commit notices rivals only from the staging on, so a target is read as it is after that.
   */
  private Source refreshed(Source source, List<PlannedInsert> planned) {
    TableName name = source.name();
    return planned.stream().anyMatch(insert -> insert.target().name().equals(name))
        ? Tables.source(context.catalog(), Tables.require(context.catalog(), name))
        : source;
  }

  private static Outcome launched(Load load) {
    List<InsertResult> results =
        load.inserts().stream()
            .map(i -> InsertResult.uncounted(i.target().name(), i.loadId(), Status.LAUNCHED, null))
            .toList();
    return new Outcome(results, List.of(), load.unfinished());
  }

  private Outcome launch(Load load, ScanPlan scan) {
    Stopwatch clock = Stopwatch.createStarted();
    try {
      runner.run(
          load,
          scan.tasks(),
          progress -> {
            context.stopIfAsked();
            context.listener().progress(progress, scan.bytes(), clock.elapsed());
          });
    } catch (RuntimeException e) {
      return Outcome.fetch(load, context.configuration()).orElseThrow(() -> e);
    }
    return Outcome.fetch(load, context.configuration())
        .orElseThrow(
            () ->
                new ForagerException(
                    "Cannot tell how the load ended: its job left no outcome in %s. Its workers must see the same files as this process."
                        .formatted(load.home())));
  }

  private Optional<InsertResult> committed(PlannedInsert insert) {
    return context
        .commits()
        .committed(insert.target(), insert.loadId())
        .map(
            committed ->
                InsertResult.of(insert.target().name(), Status.ALREADY_COMMITTED, committed));
  }

  /** The commit step cannot reach this session's catalog. */
  private void registerIfTemporary(Target target, List<String> partitions) {
    if (target.temporary() && !target.partitionKeys().isEmpty()) {
      Table table = Tables.require(context.catalog(), target.name());
      List<String> known = context.catalog().partitionNames(target.name());
      context
          .catalog()
          .addPartitions(
              target.name(),
              partitions.stream()
                  .filter(name -> !known.contains(name))
                  .map(name -> Tables.newPartition(table, PartitionNames.values(name)))
                  .toList());
    }
  }
}
