/**
 * Runs a script again under the same run id. A log beside the warehouse says which statements have
 * finished.
 */
package dev.forager.session.retry;
