package io.fabricbeans.access;

import java.util.Locale;

/** What a user may do. */
public enum Role {
  /** Reads attributes and invokes operations of impact INFO. */
  READER,
  /** Also invokes the operations that change something. */
  OPERATOR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
