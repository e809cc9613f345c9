package dev.forager.catalog.embedded;

import com.google.common.io.Resources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.jdo.PersistenceManager;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.ObjectStore;
import org.apache.hadoop.hive.metastore.PersistenceManagerProvider;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.DatabaseType;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.PrivilegeBag;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.model.MTable;
import org.apache.thrift.TException;

/**
 * Hive's store, without what it repeats at every start: checking the schema's version and granting
 * the built-in roles. An embedded warehouse is guarded by its folder's permissions and keeps no
 * roles. The class is public only because Hive loads it by name.
 */
public final class EmbeddedStore extends ObjectStore {
  public EmbeddedStore() {}

  /** Fills a new Derby database with Hive's tables, its catalog and the database "default". */
  static void createSchema(Configuration configuration) throws TException, IOException {
    String root = MetastoreConf.getVar(configuration, ConfVars.WAREHOUSE);
    ObjectStore store = new ObjectStore();
    try {
      store.setConf(configuration);
      createTables();
      store.createCatalog(
          new org.apache.hadoop.hive.metastore.api.Catalog(Warehouse.DEFAULT_CATALOG_NAME, root));
      Database database =
          new Database(
              Warehouse.DEFAULT_DATABASE_NAME, Warehouse.DEFAULT_DATABASE_COMMENT, root, null);
      database.setCatalogName(Warehouse.DEFAULT_CATALOG_NAME);
      database.setOwnerName("public");
      database.setOwnerType(PrincipalType.ROLE);
      database.setType(DatabaseType.NATIVE);
      store.createDatabase(database);
    } finally {
      store.shutdown();
      closeConnections();
    }
  }

  /** DataNucleus creates a class's table when it is first queried. */
  private static void createTables() throws IOException {
    String mapping =
        Resources.toString(
            Resources.getResource(MTable.class, "/package.jdo"), StandardCharsets.UTF_8);
    Matcher stored = Pattern.compile("<class name=\"(\\w+)\"[^>]* table=").matcher(mapping);
    try (PersistenceManager manager = PersistenceManagerProvider.getPersistenceManager()) {
      while (stored.find()) {
        manager
            .newQuery("SELECT FROM " + MTable.class.getPackageName() + "." + stored.group(1))
            .execute();
      }
    }
  }

  /** Closes the connections, which Hive keeps in a static field. */
  static void closeConnections() {
    PersistenceManagerProvider.closePmfIfNeeded(false, true);
  }

  @Override
  public void verifySchema() {}

  @Override
  public boolean addRole(String roleName, String ownerName) {
    return false;
  }

  @Override
  public boolean grantPrivileges(PrivilegeBag privileges) {
    return false;
  }
}
