package dev.forager.session.state;

import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.storage.Storage;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The settings in force: the script's over the caller's, over the site's. */
public final class SessionSettings {
  private final Settings site;
  private Settings own;
  private @Nullable Configuration configuration;

  public SessionSettings(Settings site, Settings given) {
    this.site = site;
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

  /** It finds classes through the calling thread's loader. */
  public Configuration configuration() {
    if (configuration == null) {
      configuration = Storage.configuration(all());
    }
    configuration.setClassLoader(Thread.currentThread().getContextClassLoader());
    return configuration;
  }
}
