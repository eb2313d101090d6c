package io.fabricbeans.infiniband.transport;

/** Work whose requests are made only as they can go out, so that few wait and a pause is quick. */
public interface Backlog {
  Backlog NONE = (smps, others) -> false;

  /**
   * Takes up the next piece of work of a kind that there is room for.
   *
   * @param smps whether an SMP could go out now
   * @param others whether any other request could
   * @return false if there is none
   */
  boolean advance(boolean smps, boolean others);
}
