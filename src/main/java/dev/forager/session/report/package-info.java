/** What a session tells its caller: rows, previews, notes and progress. */
package dev.forager.session.report;
