package dev.forager.session.state;

import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.storage.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The settings in force: the script's over the caller's, over the site's. */
public final class SessionSettings {
  private final Settings site;
  private final Settings given;
  private Settings own;
  private @Nullable Configuration configuration;

  public SessionSettings(Settings site, Settings given) {
    this.site = site;
    this.given = given;
    this.own = given;
  }

  /** The cluster's, which may hold passwords. */
  public Settings site() {
    return site;
  }

  /** What the caller and the script have set, without the site's values. */
  public Settings own() {
    return own;
  }

  /** The zone is pinned, so that workers in another one compute the same. */
  public Settings all() {
    Settings all = own.over(site.values());
    return all.with(Setting.TIME_ZONE, all.timeZone().getId());
  }

  public void set(String key, String value) {
    own = own.with(key, value);
    configuration = null;
  }

  /** Runs the work under another value of one setting. */
  public void with(Setting setting, String value, Runnable work) {
    Settings before = own;
    set(setting.key(), value);
    try {
      work.run();
    } finally {
      own = before;
      configuration = null;
    }
  }

  /** Undoes what the script has set for the keys, or without any, for all. Variables stay. */
  public void reset(List<String> keys) {
    Map<String, String> kept = new HashMap<>(own.values());
    kept.keySet()
        .removeIf(key -> keys.isEmpty() ? !key.matches("(hivevar|system):.*") : keys.contains(key));
    own = new Settings(kept).over(given.values());
    configuration = null;
  }

  /** It finds classes through the calling thread's loader. */
  public Configuration configuration() {
    if (configuration == null) {
      configuration = Storage.configuration(all());
    }
    configuration.setClassLoader(Thread.currentThread().getContextClassLoader());
    return configuration;
  }
}
