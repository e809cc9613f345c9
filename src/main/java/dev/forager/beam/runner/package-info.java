/**
 * What the adapters of all runners share. A runner's own classes may be missing, so only its own
 * package names them.
 */
package dev.forager.beam.runner;
