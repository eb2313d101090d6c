package io.fabricbeans.outputs.nagios;

import org.jspecify.annotations.Nullable;

/** Reads one value for the {@code attribute} check. */
public interface AttributeReader {
  /**
   * A value, and where it comes from.
   *
   * @param fabric the fabric whose snapshot holds it, or null if none does
   */
  record Reading(@Nullable Object value, @Nullable String fabric) {}

  /** Throws an IllegalArgumentException if there is no such MBean or attribute. */
  Reading read(String mbean, String attribute);
}
