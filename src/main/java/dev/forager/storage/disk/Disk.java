package dev.forager.storage.disk;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Every file operation of a commit, with one meaning on every {@link Store}. Only {@link
 * #makeFolder} makes a folder. The protocol rests on that: removing a folder stops everyone who
 * would later write or move a file into it.
 */
public interface Disk {
  Optional<FileStatus> status(Path path) throws IOException;

  /** The names in a folder, sorted; none if it is missing. */
  List<String> names(Path folder) throws IOException;

  /** What a folder holds; nothing if it is missing. */
  List<FileStatus> list(Path folder) throws IOException;

  Optional<byte[]> read(Path file) throws IOException;

  /** The path with its symbolic links followed. */
  Path real(Path path) throws IOException;

  /**
   * Each symbolic link on the way to the path, and last the place that it leads to. Two spellings
   * of one place end alike, and the path may be missing.
   */
  List<Path> route(Path path) throws IOException;

  /** The symbolic links that a reader of the folder meets, at any depth. */
  List<Path> links(Path folder) throws IOException;

  boolean isLink(Path path) throws IOException;

  /** The name under which this process owns files on the path's file system. */
  String user(Path path) throws IOException;

  /** Where the path belongs in this user's trash, if its file system keeps one. */
  Optional<Path> placeInTrash(Path path) throws IOException;

  boolean isWritable(Path folder) throws IOException;

  /** Whether an atomic rename can take a file from one of these folders to the other. */
  boolean onOneVolume(Path one, Path other) throws IOException;

  /** Makes a folder, with at most the permissions given, unless it exists. */
  void makeFolder(Path folder, FsPermission permission) throws IOException;

  void write(Path file, byte[] content, FsPermission permission) throws IOException;

  void copy(Path from, Path to) throws IOException;

  /** Gives a draft's content the name, whole, durably and only if it is free. Tells if it was. */
  boolean publish(Path draft, Path name) throws IOException;

  /** Renames to a free name. False if the source, or the folder that it goes to, is missing. */
  boolean move(Path from, Path to) throws IOException;

  /** As {@link #move}, but takes the place of a file that has the name. */
  boolean replace(Path from, Path to) throws IOException;

  /** False if this user may not. */
  boolean setPermission(Path path, FsPermission permission) throws IOException;

  /** False if this user may not. */
  boolean setGroup(Path path, String group) throws IOException;

  void touch(Path file, long time) throws IOException;

  /** Makes those of the files and folders that exist outlast a power cut. */
  void sync(Collection<Path> paths) throws IOException;

  /** Deletes a file, or a folder with all that it holds. It may be missing. */
  void delete(Path path) throws IOException;

  /** Tells whether the folder is gone. */
  boolean deleteIfEmpty(Path folder) throws IOException;
}
