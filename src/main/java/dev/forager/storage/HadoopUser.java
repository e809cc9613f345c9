package dev.forager.storage;

import dev.forager.error.ForagerException;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.security.UserGroupInformation;

/** The user as Hive knows it: a Kerberos login, HADOOP_USER_NAME, a proxy user, or the system's. */
public final class HadoopUser {
  private HadoopUser() {}

  /** The short name. {@link Storage#configuration} must have seen the site's settings. */
  public static String name() {
    // Hadoop's login is slow to load, and with nothing set it finds the system's user.
    if (!UserGroupInformation.isInitialized()
        && Stream.of("HADOOP_USER_NAME", "HADOOP_PROXY_USER")
            .allMatch(key -> System.getenv(key) == null && System.getProperty(key) == null)) {
      return System.getProperty("user.name");
    }
    try {
      return UserGroupInformation.getCurrentUser().getShortUserName();
    } catch (IOException e) {
      throw new ForagerException(
          "Cannot tell who the Hadoop user is: "
              + e.getMessage()
              + "\nRun kinit, or set HADOOP_USER_NAME.",
          e);
    }
  }
}
