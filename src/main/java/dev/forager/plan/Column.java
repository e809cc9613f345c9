package dev.forager.plan;

import java.io.Serializable;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** A column, with its type spelled as the metastore stores it, such as {@code decimal(10,2)}. */
public record Column(String name, String type) implements Serializable {
  public TypeInfo typeInfo() {
    return TypeInfoUtils.getTypeInfoFromTypeString(type);
  }
}
