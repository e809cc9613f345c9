/**
 * Forager for Beam users, and its only public Java API. Start at {@link dev.forager.api.ForagerIO};
 * every other package may change in any release.
 */
package dev.forager.api;
