/**
 * Dataflow, and any other runner that has no adapter of its own. Beam's own interfaces are all that
 * they need.
 */
package dev.forager.beam.service;
