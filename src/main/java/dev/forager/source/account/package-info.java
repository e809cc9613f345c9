/**
 * Accounts for every line as skipped, rejected or parsed. Workers count, and the commit step sums
 * their counts and holds them to the reject limits.
 */
package dev.forager.source.account;
