package dev.forager.catalog.embedded;

import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;

/**
 * The Derby database under an embedded metastore. Its path travels as a connection property, since
 * in a JDBC URL a semicolon would start an option.
 */
final class DerbyDatabase {
  private static final String URL = "jdbc:derby:";
  private static final String CLEAN_SHUTDOWN = "08006";
  private static final String BOOTED_ELSEWHERE = "XSDB6";

  private record LocationColumn(String table, String column, String rows) {
    LocationColumn(String table, String column) {
      this(table, column, "TRUE");
    }
  }

  private static final List<LocationColumn> LOCATIONS =
      List.of(
          new LocationColumn("CTLGS", "LOCATION_URI"),
          new LocationColumn("DBS", "DB_LOCATION_URI"),
          new LocationColumn("DBS", "DB_MANAGED_LOCATION_URI"),
          new LocationColumn("SDS", "LOCATION"),
          new LocationColumn(
              "SERDE_PARAMS",
              "PARAM_VALUE",
              "PARAM_KEY = '" + RenamingTransformer.SPARK_PATH + "'"),
          new LocationColumn("FUNC_RU", "RESOURCE_URI"));

  private final String name;

  DerbyDatabase(Path folder) {
    name = folder.toString();
    // Unless told otherwise, Derby writes derby.log into the working folder.
    if (Stream.of("file", "method", "field", "style")
        .allMatch(kind -> System.getProperty("derby.stream.error." + kind) == null)) {
      System.setProperty(
          "derby.stream.error.method", OutputStream.class.getName() + ".nullOutputStream");
    }
  }

  /** Points a metastore's settings at this database. */
  void describeIn(Configuration configuration) {
    MetastoreConf.setVar(configuration, ConfVars.CONNECT_URL_KEY, URL);
    configuration.set("hikaricp.dataSource.databaseName", name);
  }

  void create() throws SQLException {
    connect("create").close();
  }

  /** Starts the database, unless another program has it open. */
  boolean tryBoot() throws SQLException {
    try {
      connect().close();
      return true;
    } catch (SQLException failure) {
      for (Throwable cause : failure) {
        if (cause instanceof SQLException e && BOOTED_ELSEWHERE.equals(e.getSQLState())) {
          return false;
        }
      }
      throw failure;
    }
  }

  /**
   * Hive stores full paths. If the warehouse was last opened somewhere else, this moves those that
   * lay inside it, so that a copy never writes to the original's tables or drops them.
   */
  void relocate(String root) throws SQLException {
    try (Connection connection = connect()) {
      String old = storedRoot(connection);
      if (old.equals(root)) {
        return;
      }
      connection.setAutoCommit(false);
      try {
        for (LocationColumn location : LOCATIONS) {
          relocate(connection, location, old, root);
        }
        connection.commit();
      } finally {
        connection.rollback();
      }
    }
  }

  private static String storedRoot(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery("SELECT LOCATION_URI FROM CTLGS WHERE \"NAME\" = 'hive'")) {
      row.next();
      return row.getString(1);
    }
  }

  private static void relocate(Connection connection, LocationColumn at, String from, String to)
      throws SQLException {
    String sql =
        "SELECT %2$s FROM %1$s WHERE %3$s FOR UPDATE OF %2$s"
            .formatted(at.table(), at.column(), at.rows());
    try (PreparedStatement statement =
            connection.prepareStatement(
                sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE);
        ResultSet rows = statement.executeQuery()) {
      while (rows.next()) {
        String location = rows.getString(1);
        if (location != null && (location + "/").startsWith(from + "/")) {
          rows.updateString(1, to + location.substring(from.length()));
          rows.updateRow();
        }
      }
    }
  }

  /** Writes out Derby's cache and frees its files. */
  void shutDown() throws SQLException {
    try {
      connect("shutdown").close();
    } catch (SQLException e) {
      if (!CLEAN_SHUTDOWN.equals(e.getSQLState())) {
        throw e;
      }
    }
  }

  private Connection connect(String... flags) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("databaseName", name);
    for (String flag : flags) {
      properties.setProperty(flag, "true");
    }
    return DriverManager.getConnection(URL, properties);
  }
}
