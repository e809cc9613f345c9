package dev.forager.sql.optimizer;

/** One rewrite. The plan that it returns has the same outputs, with the same columns and rows. */
interface Rule {
  LogicalPlan apply(LogicalPlan plan);
}
