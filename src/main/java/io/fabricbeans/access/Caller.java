package io.fabricbeans.access;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Who the current thread works for, so that an audit event can name them. */
public final class Caller {
  private static final ThreadLocal<@Nullable String> CURRENT = new ThreadLocal<>();

  private Caller() {}

  /** Runs {@code work} on behalf of {@code who}, such as "alice over JMX". */
  public static <T> T runAs(String who, Callable<T> work) throws Exception {
    String outer = CURRENT.get();
    CURRENT.set(who);
    try {
      return work.call();
    } finally {
      CURRENT.set(outer);
    }
  }

  /** A call that came through no connector of ours was made by the daemon's own account. */
  public static String current() {
    String who = CURRENT.get();
    return who != null ? who : System.getProperty("user.name") + " in this process";
  }
}
