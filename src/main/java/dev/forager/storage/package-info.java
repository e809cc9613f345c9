/**
 * Hadoop's configuration and file systems, set up the one way that all of Forager uses them. Local
 * files go through a file system of our own, which writes no checksum files and starts no process.
 */
package dev.forager.storage;
