package dev.forager.table.hive.journal;

/** The stored formats that Forager reads, each with the name of its folder in a table's. */
public enum JournalFormat {
  /** Impala takes what is in this folder for data. */
  FIRST(1, "_forager"),
  CURRENT(2, ".forager"),
  /** The current format in an exported directory, apart from that of any table that lies there. */
  EXPORT(2, ".forager-export");

  private final int number;
  private final String folder;

  JournalFormat(int number, String folder) {
    this.number = number;
    this.folder = folder;
  }

  int number() {
    return number;
  }

  public String folder() {
    return folder;
  }
}
