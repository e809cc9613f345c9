package dev.forager.regex;

import java.util.Arrays;

/** Matches with the byte machine, and with the JDK on the rare text that the machine declines. */
final class MachineMatcher implements ByteMatcher {
  private final int[] edges;
  private final Machine whole;
  private final Machine search;
  private final JdkMatcher jdk;

  MachineMatcher(Program whole, Program search, int groupCount, JdkMatcher jdk) {
    edges = new int[2 * (groupCount + 1)];
    this.whole = new Machine(whole, edges);
    this.search = new Machine(search, edges);
    this.jdk = jdk;
    // A group that is repeated {0} times is in no program.
    Arrays.fill(edges, -1);
  }

  @Override
  public boolean matches(byte[] bytes, int start, int end) {
    try {
      return whole.matches(bytes, start, end);
    } catch (LeftToJdk e) {
      return jdk.matches(bytes, start, end) && adoptGroups();
    }
  }

  @Override
  public boolean find(byte[] bytes, int start, int from, int end) {
    try {
      return search.find(bytes, start, from, end);
    } catch (LeftToJdk e) {
      return jdk.find(bytes, start, from, end) && adoptGroups();
    }
  }

  private boolean adoptGroups() {
    for (int group = 0; 2 * group < edges.length; group++) {
      edges[2 * group] = jdk.start(group);
      edges[2 * group + 1] = jdk.end(group);
    }
    return true;
  }

  @Override
  public int start(int group) {
    return edges[2 * group];
  }

  @Override
  public int end(int group) {
    return edges[2 * group + 1];
  }

  @Override
  public int stoppedAt(byte[] bytes, int start, int end) {
    return jdk.stoppedAt(bytes, start, end);
  }
}
