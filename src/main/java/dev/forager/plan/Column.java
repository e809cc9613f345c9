package dev.forager.plan;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** A column, with its type spelled as the metastore stores it, such as {@code decimal(10,2)}. */
public record Column(String name, String type) implements Serializable {
  public static List<Column> concat(List<Column> first, List<Column> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  public TypeInfo typeInfo() {
    return TypeInfoUtils.getTypeInfoFromTypeString(type);
  }
}
