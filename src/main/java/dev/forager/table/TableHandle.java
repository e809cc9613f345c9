package dev.forager.table;

import dev.forager.catalog.Catalog;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** A table as the driver found it, in a form that travels to workers. */
public interface TableHandle extends Serializable {
  WarehouseTable open(Catalog catalog, Configuration configuration);
}
