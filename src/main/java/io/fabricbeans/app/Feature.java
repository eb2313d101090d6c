package io.fabricbeans.app;

import java.io.IOException;

/** A part of the daemon that starts after the MBeans are there, and is closed before they go. */
interface Feature {
  /** Throws {@link SetupException} for a setting that it cannot use. */
  AutoCloseable start(Daemon daemon) throws IOException;
}
