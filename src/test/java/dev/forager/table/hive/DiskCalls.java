package dev.forager.table.hive;

import dev.forager.catalog.Catalog;
import dev.forager.error.ForagerException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Set;

/** Puts a test's own steps around each call to the real files and the real metastore. */
public interface DiskCalls {
  Object around(Call call) throws Throwable;

  interface Real {
    Object run() throws Throwable;
  }

  record Call(Class<?> type, String name, String arguments, Real real) {
    private static final Set<String> READS =
        Set.of(
            "status",
            "names",
            "list",
            "read",
            "real",
            "route",
            "checkStorable",
            "user",
            "placeInTrash",
            "links",
            "databaseNames",
            "tableNames",
            "isLink",
            "isWritable",
            "onOneVolume",
            "sync",
            "table",
            "partitions",
            "partitionNames",
            "database");

    public boolean changesSomething() {
      return !READS.contains(name);
    }

    boolean isCommitPoint() {
      return name.equals("publish") && arguments.contains("_drafts");
    }

    /** A failure of the kind that this call throws. */
    Exception failure(String message) {
      return type == Catalog.class ? new ForagerException(message) : new IOException(message);
    }

    @Override
    public String toString() {
      return name + arguments;
    }
  }

  /** Stands for the end of the process: nothing catches it. */
  final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  default <T> T wrap(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                around(
                    new Call(
                        type,
                        method.getName(),
                        Arrays.toString(arguments),
                        () -> {
                          try {
                            return method.invoke(real, arguments);
                          } catch (InvocationTargetException e) {
                            throw e.getCause();
                          }
                        }))));
  }

  /** Ends the process just after the commit point. */
  static DiskCalls killedOnceCommitted() {
    boolean[] dead = {false};
    return call -> {
      if (dead[0]) {
        throw new Killed();
      }
      dead[0] = call.isCommitPoint();
      return call.real().run();
    };
  }
}
