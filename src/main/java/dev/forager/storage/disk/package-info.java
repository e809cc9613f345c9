/**
 * The file operations that a commit relies on, with one meaning on every file system that can give
 * it. Tests put faults between a commit and its {@link dev.forager.storage.disk.Disk}.
 */
package dev.forager.storage.disk;
