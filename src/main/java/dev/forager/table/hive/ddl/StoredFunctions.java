package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Ddl;
import dev.forager.storage.HadoopUser;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;

/** Permanent functions, which the metastore keeps as a class's name and the paths of its jars. */
record StoredFunctions(Catalog catalog, Folders folders) {
  void create(TableName name, Ddl.CreateFunction statement) {
    if (catalog.database(name.database()).isEmpty()) {
      throw Tables.noDatabase(name.database());
    }
    List<ResourceUri> resources = new ArrayList<>();
    for (Ddl.Resource resource : statement.resources()) {
      String path = Storage.qualifyLocal(resource.path(), folders.configuration());
      if (!folders.exists(path)) {
        throw new ForagerException(
            "Cannot create function %s: %s does not exist.".formatted(name, Printable.of(path)));
      }
      resources.add(new ResourceUri(ResourceType.valueOf(resource.type().name()), path));
    }
    checkClass(statement.className(), resources);
    catalog.createFunction(
        new Function(
            name.table(),
            name.database(),
            statement.className(),
            HadoopUser.name(),
            PrincipalType.USER,
            (int) Instant.now().getEpochSecond(),
            FunctionType.JAVA,
            resources));
  }

  /** A jar that is not local is looked into only when the function is first called. */
  private static void checkClass(String className, List<ResourceUri> resources) {
    try {
      List<URL> jars = new ArrayList<>();
      for (ResourceUri resource : resources) {
        if (resource.getResourceType() == ResourceType.JAR) {
          if (!resource.getUri().startsWith("file:")) {
            return;
          }
          jars.add(new Path(resource.getUri()).toUri().toURL());
        }
      }
      try (URLClassLoader loader =
          new URLClassLoader(
              jars.toArray(URL[]::new), Thread.currentThread().getContextClassLoader())) {
        SerDes.checkPresent(className, loader);
      }
    } catch (IOException e) {
      throw new ForagerException("Cannot read the function's jars: " + e.getMessage(), e);
    }
  }

  void drop(TableName name, boolean mayBeMissing) {
    if (catalog.function(name.database(), name.table()).isPresent()) {
      catalog.dropFunction(name.database(), name.table());
    } else if (!mayBeMissing) {
      throw new ForagerException("Cannot drop function " + name + ": it does not exist.");
    }
  }
}
