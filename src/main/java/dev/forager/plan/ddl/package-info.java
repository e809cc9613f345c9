/**
 * The statements that are not queries, as records. They are checked as far as that is possible
 * without a catalog.
 */
package dev.forager.plan.ddl;
