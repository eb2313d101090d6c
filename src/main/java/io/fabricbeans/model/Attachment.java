package io.fabricbeans.model;

/** A way into a fabric, such as a port of this host. */
public interface Attachment {
  /** Names this way in for good, over restarts: for a local port, its GUID as text. */
  String key();

  /** What people call it, such as {@code mlx5_0:1}. */
  String label();

  Technology technology();

  /** Whether the fabric behind it is made up. */
  boolean simulated();

  /** Whether no other way in leads to its fabric, which can then be named without opening it. */
  default boolean sole() {
    return false;
  }

  default SourceTraits traits() {
    return SourceTraits.usualFor(technology());
  }

  /** Rises whenever the keys that it would send have changed. */
  default long keyChanges() {
    return 0;
  }

  FabricSource open() throws FabricException;
}
