package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.PortId;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Something with a route and an address of its own: a whole switch, or one port of an adapter or
 * router. An adapter answers only for the port by which a request came in. So each plane of an
 * adapter is an endpoint. Our own adapter is one endpoint with all its planes, since requests to it
 * never leave the host.
 */
final class Endpoint {
  static final int UNKNOWN_SL = -1;

  final MappedNode node;

  /** The port whose PortInfo holds the address: on a switch, port 0. */
  final PortId home;

  /** A switch's external ports, the planes of our own port, or the one port of another node. */
  final List<MappedPort> ports;

  Guid portGuid;
  Address address;
  LinkDecoder.SpeedFields speedFields = LinkDecoder.SpeedFields.BASIC;

  /** Whether it advertises PortInfoExtended. */
  boolean tellsFecMode;

  /** Whether known cables lead here. The next three fields hold only while they do. */
  boolean reached;

  DirectedRoute route = DirectedRoute.LOCAL;

  /** The port that the route leaves by last; null for the endpoint that we are on. */
  @Nullable MappedPort via;

  /** The fewest cables between us and here. The route may take more, to avoid trouble. */
  int distance;

  /** Whether its last reading got every answer. */
  boolean complete;

  /** Where to ask for counters, a redirect included; null once routes may have changed. */
  @Nullable MadAddress counterAddress;

  int serviceLevel = UNKNOWN_SL;

  /** Counters read at its LID count only once we have asked who answers there. */
  boolean lidInDoubt;

  /** Another port answers at its LID, and a discovery did not change that. */
  boolean misaddressed;

  /** It answers SMPs but not counter requests, so these get a single attempt. */
  boolean mute;

  /** Set while the subnet administrator refuses a path to it. */
  @Nullable Backoff pathBackoff;

  /** Set while an aggregation node ignores counter requests. */
  @Nullable Backoff counterBackoff;

  // The rest holds for one sweep.

  /** A reading of it has been begun. */
  boolean walked;

  /** The present pass over the counters has taken it up. */
  boolean visited;

  /** Whoever has its LID has given counters. */
  boolean answeredAtLid;

  /** It is silent: nothing goes to it or through it until the next round. */
  boolean aside;

  /** It may have died, so routes go around it where they can. */
  boolean shaky;

  /** Whoever has its LID refused to read one of its ports. */
  boolean refusedPort;

  /** Counter requests that timed out, and were skipped before their retries. */
  int cutShort;

  boolean beingPinged;
  int failedReadings;
  int lostCables;

  Endpoint(MappedNode node, Identity identity, int planes) {
    this.node = node;
    this.home = new PortId(node.guid, identity.home().number());
    this.portGuid = identity.portGuid();
    this.address = new Address(portGuid, null, 0, false);
    IntStream numbers =
        node.isSwitch()
            ? IntStream.rangeClosed(1, node.hardware.portCount())
            : planes > 1 ? IntStream.rangeClosed(1, planes) : IntStream.of(identity.port());
    this.ports = numbers.mapToObj(number -> new MappedPort(this, number)).toList();
  }

  void beginSweep() {
    node.target.resetCounts();
    visited = false;
    cutShort = 0;
    answeredAtLid = false;
    refusedPort = false;
    forgetFindings();
    for (MappedPort port : ports) {
      port.beginSweep();
    }
  }

  /** Forgets what this sweep has found out by directed route. */
  void beginWalk() {
    forgetFindings();
    ports.forEach(MappedPort::beginWalk);
  }

  private void forgetFindings() {
    node.heard = false;
    walked = false;
    aside = false;
    shaky = false;
    failedReadings = 0;
    lostCables = 0;
  }

  MappedPort port(int number) {
    return ports.get(ports.size() > 1 || node.isSwitch() ? number - 1 : 0);
  }

  /** Whether it is our own adapter, with a port for each plane. */
  boolean holdsPlanes() {
    return !node.isSwitch() && ports.size() > 1;
  }

  /**
   * Whether it is one or all of the planes of an adapter's port, which share a LID and counters.
   */
  boolean sharesPlanes() {
    MappedPort far = node.isSwitch() ? null : ports.get(0).peer;
    return holdsPlanes()
        || (far != null
            && far.node().hardware.hasPlanes()
            && node.hardware.portCount() >= Plane.COUNT);
  }

  @Nullable Lid lid() {
    return address.lid();
  }

  /** Takes the address that it has now, and says whether its LID has moved. */
  boolean readdress(Address now) {
    Lid before = lid();
    if (!now.equals(address)) {
      address = now;
    }
    boolean moved = before != null && !before.equals(now.lid());
    if (moved) {
      misaddressed = false;
      disownLid();
    }
    return moved;
  }

  /** The address in a PortInfo. */
  static Address addressOf(Guid portGuid, Block info) {
    return new Address(
        portGuid,
        Lid.unicast(info.get(PortInfo.LID)),
        info.get(PortInfo.LMC),
        (info.get(PortInfo.CAPABILITY_MASK) & PortInfo.IS_SM) != 0,
        new Address.Subnet(
            new Guid(info.getLong(PortInfo.SUBNET_PREFIX)),
            Lid.unicast(info.get(PortInfo.MASTER_SM_LID))));
  }

  void reachFrom(MappedPort port) {
    reached = true;
    via = port;
    route = port.endpoint.route.then(port.id.number());
  }

  /** Whether a request would be wasted, because this or something on its route is set aside. */
  boolean cutOff() {
    for (Endpoint step = this; step != null; step = step.upstream()) {
      if (step.aside || !step.reached) {
        return true;
      }
    }
    return false;
  }

  /** Whether its route ends at or passes through an endpoint that meets the test. */
  boolean routeMeets(Predicate<Endpoint> test) {
    for (Endpoint step = this; step != null; step = step.upstream()) {
      if (test.test(step)) {
        return true;
      }
    }
    return false;
  }

  /** How many more retries a request for it gets, because packets are being lost on the way. */
  int extraRetries() {
    // An adapter is asked too little to have a record of its own.
    int own = node.isSwitch() || via == null ? 0 : via.node().extraRetries();
    int most = Math.max(own, node.extraRetries());
    for (Endpoint step = upstream(); step != null; step = step.upstream()) {
      most = step.node.losesMany() ? Math.max(most, step.node.extraRetries()) : most;
    }
    return most;
  }

  /** The endpoint one hop nearer to us. */
  @Nullable Endpoint upstream() {
    return via == null ? null : via.endpoint;
  }

  /** Forgets all that was learnt by asking at its LID, since someone else may have answered. */
  void disownLid() {
    counterAddress = null;
    serviceLevel = UNKNOWN_SL;
    node.plan = null;
    pathBackoff = null;
    counterBackoff = null;
    answeredAtLid = false;
    ports.forEach(port -> port.sampled = false);
  }

  /**
   * ibsim hands what it cannot answer to the subnet manager on that port, and an OpenSM does not
   * survive that. Unlike recent hardware, ibsim has no PortInfoExtended.
   */
  boolean bearsUnknownRequests() {
    return !address.subnetManager() || tellsFecMode;
  }
}
