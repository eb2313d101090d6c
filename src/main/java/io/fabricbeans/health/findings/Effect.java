package io.fabricbeans.health.findings;

/** What a kind of finding means for the work on the fabric. Every view goes by this. */
public enum Effect {
  /** A link or a node is away. */
  OUTAGE,
  /** A link keeps going away. */
  FLAPPING,
  /** A link went away lately, and is back. */
  PAST_DROP,
  /** A switch restarted lately. */
  RESTART,
  /** A link runs slower than it should. */
  SLOWDOWN,
  /** A host cannot be relied on for another reason, such as an adapter that it never had. */
  UNFIT,
  /** A measured figure is over its limit. */
  OVER_LIMIT,
  /** Something needs attention, and traffic still flows. */
  RISK,
  /** Something could not be read, so a fault may be hidden. */
  BLIND_SPOT,
  /** Something was built oddly, which is no fault of any one node. */
  ODDITY;

  /** Whether a host that it concerns is CRITICAL in its own check. */
  public boolean stopsHost() {
    return this == OUTAGE || this == FLAPPING || this == SLOWDOWN || this == UNFIT;
  }

  /** Whether it is about a link's or a node's going away, now or lately. */
  public boolean isDrop() {
    return this == OUTAGE || this == FLAPPING || this == PAST_DROP;
  }

  /** Whether its rule already keeps it for a set time after the event. */
  public boolean lingers() {
    return this == FLAPPING || this == PAST_DROP || this == RESTART;
  }
}
