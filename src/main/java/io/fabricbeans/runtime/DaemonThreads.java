package io.fabricbeans.runtime;

import java.util.concurrent.ThreadFactory;

/** Makes our threads. Each has a name, and none keeps the JVM from ending. */
public final class DaemonThreads {
  private DaemonThreads() {}

  public static ThreadFactory named(String name) {
    return work -> create(name, work);
  }

  /** A thread that has not been started. */
  public static Thread create(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
