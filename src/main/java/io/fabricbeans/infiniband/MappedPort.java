package io.fabricbeans.infiniband;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortId;
import org.jspecify.annotations.Nullable;

/** What we know of an external port, and of the cable in it. */
final class MappedPort {
  /** The status of a port that has not told us its own. */
  static final LinkStatus UNREAD = LinkStatus.down(new PhysicalState(0));

  final Endpoint endpoint;
  final PortId id;
  LinkStatus link = UNREAD;
  @Nullable MappedPort peer;

  /** The node last seen at the far end, and so the one that a probe will most likely reach. */
  @Nullable Guid lastPeer;

  /** The port of {@link #lastPeer} that the cable last led to. */
  private @Nullable MappedPort lastPeerPort;

  /** It shows link, but an earlier sweep got no answer from behind it. */
  boolean unresponsive;

  /** The key of whoever is behind it was not known when it was last to be probed. */
  boolean keyless;

  /** Set while probes with a key from the manager's files get no answer. */
  PortKeys.@Nullable Miss miss;

  /** The GUID that answers behind it, if that belongs to a node elsewhere. */
  @Nullable Guid duplicate;

  // The rest holds for one sweep.

  /** Its counters have been read, though they are not yet known to be this port's. */
  boolean sampled;

  /** Its link has changed or has dropped since the last sweep. */
  boolean relinked;

  /** Its status has been read. */
  boolean fresh;

  /** Its cable has carried a request to the expected port. */
  boolean verified;

  /** Routes go around its cable where they can. */
  boolean avoided;

  /** Probes sent through it since the last answer. */
  int tries;

  /** Those of them that timed out. */
  int lostProbes;

  int cuts;
  boolean contested;

  MappedPort(Endpoint endpoint, int number) {
    this.endpoint = endpoint;
    this.id = new PortId(endpoint.node.guid, number);
  }

  void beginSweep() {
    sampled = false;
    relinked = false;
    beginWalk();
  }

  /** Forgets what this sweep has found out about the cable. */
  void beginWalk() {
    fresh = false;
    verified = false;
    avoided = false;
    contested = false;
    tries = 0;
    lostProbes = 0;
    cuts = 0;
  }

  /**
   * Notes who is at the far end. The port that this one has left stops expecting it, or else a
   * silent newcomer there would use up this node's retries.
   */
  void meet(MappedPort far) {
    MappedPort left = lastPeerPort;
    if (left != null && left != far && left.lastPeerPort == this) {
      left.lastPeer = null;
      left.lastPeerPort = null;
    }
    lastPeer = far.id.node();
    lastPeerPort = far;
  }

  MappedNode node() {
    return endpoint.node;
  }

  boolean joinsSwitches() {
    return peer != null && node().isSwitch() && peer.node().isSwitch();
  }

  /** Whether it shows link, and yet we cannot say who is at the far end. */
  boolean loose() {
    return link.up() && peer == null && duplicate == null;
  }
}
