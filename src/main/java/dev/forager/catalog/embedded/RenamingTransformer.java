package dev.forager.catalog.embedded;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.HiveMetaException;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.MetastoreDefaultTransformer;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Hive 4 moves the folder of a renamed table that Spark takes for external. Spark finds its own
 * tables by a SerDe property, so unless that moves too, the table reads as empty. The class is
 * public only because Hive loads it by name.
 */
public final class RenamingTransformer extends MetastoreDefaultTransformer {
  static final String SPARK_PATH = "path";

  public RenamingTransformer(IHMSHandler handler) throws HiveMetaException {
    super(handler);
  }

  @Override
  public Table transformAlterTable(Table old, Table asked, List<String> capabilities, String client)
      throws MetaException {
    String location = asked.getSd().getLocation();
    Table altered = super.transformAlterTable(old, asked, capabilities, client);
    Map<String, String> properties = altered.getSd().getSerdeInfo().getParameters();
    if (location != null && properties != null && !location.equals(altered.getSd().getLocation())) {
      properties.computeIfPresent(
          SPARK_PATH,
          (key, path) ->
              new Path(path).equals(new Path(location)) ? altered.getSd().getLocation() : path);
    }
    return altered;
  }
}
