package dev.forager.table;

/**
 * The folder that one load's tasks write into. The driver keeps it open while the pipeline runs,
 * which tells others that the load is alive. Any thread may close it, also during the commit: then
 * the commit either fails with the table untouched, or has happened.
 */
public interface Staging extends AutoCloseable {
  /** A full path. Names in it that start with an underscore are reserved. */
  String folder();

  /**
   * Says that the job may outlive this process. Call it before launching on any cluster, attached
   * or not; otherwise the folder is cleared as soon as this process is seen to have ended.
   */
  void mayOutliveDriver();

  /** Keeps the folder without watching over it, for a job that goes on without its driver. */
  void leave();

  /** Removes the folder, unless a committed load still needs it; then recovery removes it. */
  @Override
  void close();
}
