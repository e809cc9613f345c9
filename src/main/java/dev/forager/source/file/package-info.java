/**
 * From locations to files, and from a file to its bytes. A file is read only up to the length that
 * it was listed with, and one that has changed since is noticed.
 */
package dev.forager.source.file;
