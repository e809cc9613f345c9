package dev.forager.session;

import dev.forager.plan.ddl.Ddl;
import dev.forager.session.driver.Preview;
import dev.forager.session.report.SessionListener;
import dev.forager.session.state.FunctionReports;
import dev.forager.session.state.SessionFunctions;
import dev.forager.session.state.SessionTables;
import dev.forager.session.state.ViewChecks;

/** Runs a session's statements that are not queries, and keeps its state in step with them. */
record Definitions(
    SessionTables tables,
    SessionFunctions functions,
    ViewChecks views,
    RowCounter rowCounter,
    Preview preview,
    SessionListener listener) {
  void run(Ddl ddl, String loadId, StringBuilder printed) {
    FunctionReports reports = new FunctionReports(tables, functions);
    if (ddl instanceof Ddl.Transient change) {
      changeFunctions(change);
    } else if (ddl instanceof Ddl.ShowFunctions show) {
      reports.names(show).forEach(line -> printed.append(line).append('\n'));
    } else if (ddl instanceof Ddl.DescribeFunction describe) {
      reports.description(describe).forEach(line -> printed.append(line).append('\n'));
    } else if (ddl instanceof Ddl.ViewDefinition view) {
      tables.ddl(printed).defineView(view, () -> views.content(view));
    } else if (ddl instanceof Ddl.Analyze analyze) {
      tables.ddl(printed).analyze(analyze, rowCounter::count).forEach(listener::note);
    } else {
      onCatalog(ddl, loadId, printed);
    }
  }

  private void changeFunctions(Ddl.Transient ddl) {
    if (ddl instanceof Ddl.CreateTemporaryFunction create) {
      functions.define(create);
    } else if (ddl instanceof Ddl.DropTemporaryFunction drop) {
      functions.drop(drop.name());
    } else if (ddl instanceof Ddl.CreateMacro create) {
      functions.define(create.macro());
    } else if (ddl instanceof Ddl.DropMacro drop) {
      functions.dropMacro(drop.name());
    }
  }

  private void onCatalog(Ddl ddl, String loadId, StringBuilder printed) {
    if (ddl instanceof Ddl.RenameView rename) {
      views.check(rename);
    }
    tables.ddl(printed).run(ddl, loadId).forEach(listener::note);
    if (ddl instanceof Ddl.Use use) {
      tables.use(use.database());
    } else if (ddl instanceof Ddl.DropTable drop) {
      preview.forget(tables.resolve(drop.table()));
    } else if (ddl instanceof Ddl.Truncate truncate) {
      preview.forget(tables.resolve(truncate.table()));
    } else if (ddl instanceof Ddl.RenameTable rename) {
      preview.rename(tables.resolve(rename.table()), tables.resolve(rename.newName()));
    }
  }
}
