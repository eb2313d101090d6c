package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.Backlog;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.MadScheduler;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.infiniband.transport.Target;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricException.Ignored;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Our end of the subnet: what the local port says of itself, and how requests are addressed from
 * it. The facts come from the port's own agent, since the host's copy of them can lag.
 */
final class LocalEnd {
  /**
   * The local port's PortInfo.
   *
   * @param active whether it can send to a LID
   */
  record Facts(
      boolean linked,
      boolean active,
      @Nullable Lid lid,
      @Nullable Lid smLid,
      int smSl,
      long prefix) {}

  private final MadScheduler scheduler;
  private final InfinibandSettings settings;
  private final FabricMap map;
  private final PortKeys keys;
  private final SaRequests administrator = new SaRequests(this);

  /** Stands for whichever node we have yet to meet. */
  private final Target stranger = new Target();

  private @Nullable Identity self;
  private Facts facts = new Facts(false, false, null, null, 0, 0);
  private @Nullable Endpoint master;
  private volatile boolean limitedMember;
  private int pKeyIndex;
  private boolean answered;
  private volatile boolean sendsSmps;
  private volatile boolean smpsIgnored;

  LocalEnd(
      MadScheduler scheduler, InfinibandSettings settings, FabricMap map, InstantSource clock) {
    this.keys = new PortKeys(settings.keys(), clock);
    this.scheduler = scheduler;
    this.settings = settings;
    this.map = map;
    map.leaveBy(scheduler.planes(), scheduler.closedPlanes().keySet());
    this.sendsSmps = settings.discovery() != DiscoveryMethod.SA;
  }

  InfinibandSettings settings() {
    return settings;
  }

  SaRequests administrator() {
    return administrator;
  }

  /** The partitions that our port is in. */
  List<Integer> partitions() {
    return new PKeyTable(scheduler.port().pKeys())
        .partitions().stream().filter(each -> each != 0).toList();
  }

  PortKeys keys() {
    return keys;
  }

  /** False where all is asked of the subnet administrator. Any thread may ask. */
  boolean sendsSmps() {
    return sendsSmps;
  }

  /** The failure to report when SMPs get no answer although the link is up. */
  FabricException smpsIgnored(String why) {
    smpsIgnored = true;
    Ignored where = answered ? Ignored.BY_ITS_PEER : Ignored.BY_OUR_PORT;
    return new FabricException(why, keys.fromDirectory() ? Ignored.WITH_A_LISTED_KEY : where);
  }

  /**
   * Gives SMPs up for good if they were ignored and the settings allow, and says whether it has.
   * Key files that have fallen behind will catch up, so they are waited for.
   */
  boolean fallBackToAdministrator() {
    boolean allowed =
        sendsSmps
            && smpsIgnored
            && settings.discovery() == DiscoveryMethod.AUTO
            && !keys.fromDirectory();
    sendsSmps &= !allowed;
    return allowed;
  }

  /** Whether SMPs must go by directed route, as on a subnet with planes. */
  boolean hasPlanes() {
    return map.hasPlanes();
  }

  Facts facts() {
    return facts;
  }

  Guid portGuid() {
    return map.origin().portGuid;
  }

  String label() {
    return scheduler.port().label();
  }

  void submit(Request request) {
    scheduler.submit(request);
  }

  /** Waits until every request has ended. */
  void run() throws FabricException {
    scheduler.run();
  }

  /** The same, until {@code more} has nothing left either. */
  void run(Backlog more) throws FabricException {
    scheduler.run(more);
  }

  /** What cannot be seen or done from here, one line each. Any thread may ask. */
  List<String> limits() {
    List<String> limits = new ArrayList<>();
    if (!sendsSmps) {
      limits.add(
          "the topology is the subnet administrator's: only as fresh as the manager's last sweep,"
              + " and in a partition it may be a partial view. The physical layer cannot be read,"
              + " nor a port disabled"
              + (smpsIgnored ? ". SMPs got no answer: " + keys.advice() : ""));
    }
    if (limitedMember) {
      limits.add(
          "%s is only a limited member of partition 0x%04x, so it cannot read the counters of other limited members: make it a full member"
              .formatted(label(), PKeyTable.partitionOf(settings.pKey())));
    }

    scheduler.closedPlanes().values().forEach(why -> limits.add(why + ". Then restart the daemon"));
    limits.addAll(keys.problems());
    return limits;
  }

  /** Asks our own node who it is. */
  Identity identify() throws FabricException {
    answered = false;
    submit(
        toOwnPort(NodeInfo.ATTRIBUTE, 0)
            .expecting(Identity::isSensible)
            .then(
                info -> {
                  self = Identity.of(info);
                  answered = true;
                }));
    awaitOwnAnswer();
    return requireNonNull(self);
  }

  /** Rereads the port, and fails if it is of no use. */
  void reread() throws FabricException {
    HostPort port = scheduler.rereadPort();
    keys.reread(port, sendsSmps);
    if (sendsSmps) {
      if (self == null) {
        identify();
      }
      answered = false;
      submit(ownPortInfo(() -> answered = true));
      awaitOwnAnswer();
    } else {
      takeHostsWord();
    }
    if (!facts.linked() || (scheduler.planes() > 1 && !port.linked())) {
      throw linkLost();
    }
    if (facts.active() && port.pKeyIndex(settings.pKey()) < 0) {
      throw new FabricException(
          "%s is not in partition 0x%04x: add it there, or change fabricbeans.mad.p-key"
              .formatted(label(), settings.pKey()));
    }

    master = endpointAt(facts.smLid());
  }

  /** Without SMPs, the host's copy of the facts is all that there is. */
  void takeHostsWord() throws FabricException {
    learn(factsOf(scheduler.rereadPort()));
  }

  private static Facts factsOf(HostPort port) {
    HostPort.Subnet subnet = port.subnet();
    Lid lid = port.address().lid();
    return new Facts(
        true,
        port.active() && lid != null,
        lid,
        Lid.unicast(subnet.smLid()),
        subnet.smSl(),
        subnet.prefix());
  }

  FabricException linkLost() {
    return scheduler.port().linkLost();
  }

  private void awaitOwnAnswer() throws FabricException {
    run();
    if (!answered) {
      scheduler.rereadPort();
      throw smpsIgnored(
          label()
              + " does not answer its own management packets: "
              + keys.advice()
              + ", and check that the port is not a virtual function");
    }
  }

  /** A request that brings the facts up to date, and then runs {@code next}. */
  Request ownPortInfo(Runnable next) {
    int number = requireNonNull(self).home().number();
    return toOwnPort(PortInfo.ATTRIBUTE, number)
        .then(
            info -> {
              // The reply is about one plane, so the host's word on the whole port is taken
              // instead.
              learn(
                  scheduler.planes() > 1 ? factsOf(scheduler.port()) : factsOf(info, number == 0));
              next.run();
            });
  }

  private static Facts factsOf(Block info, boolean onSwitch) {
    Lid lid = Lid.unicast(info.get(PortInfo.LID));
    int state = info.get(PortInfo.STATE);
    boolean linkUp = info.get(PortInfo.PHYSICAL_STATE) == PhysicalState.LINK_UP.code();
    return new Facts(
        onSwitch || linkUp || state > PortState.DOWN.code(),
        lid != null && (onSwitch || state == PortState.ACTIVE.code()),
        lid,
        Lid.unicast(info.get(PortInfo.MASTER_SM_LID)),
        info.get(PortInfo.MASTER_SM_SL),
        info.getLong(PortInfo.SUBNET_PREFIX));
  }

  private void learn(Facts now) {
    int index = Math.max(0, scheduler.port().pKeyIndex(settings.pKey()));
    boolean limited = scheduler.port().limitedIn(settings.pKey());
    if (!Objects.equals(now.lid(), facts.lid()) || index != pKeyIndex || limited != limitedMember) {
      map.forgetPaths();
      map.doubtEveryLid();
    }
    facts = now;
    pKeyIndex = index;
    limitedMember = limited;
  }

  private Target ownTarget() {
    MappedNode node = self == null ? null : map.node(self.guid());
    return node == null ? stranger : node.target;
  }

  private @Nullable Endpoint endpointAt(@Nullable Lid lid) {
    for (Endpoint endpoint : map.endpoints()) {
      if (lid != null && lid.equals(endpoint.lid())) {
        return endpoint;
      }
    }
    return null;
  }

  private Request toOwnPort(Attribute attribute, int modifier) {
    Guid own = scheduler.port().address().portGuid();
    return directed(ownTarget(), own, DirectedRoute.LOCAL, attribute, modifier);
  }

  /** An SMP with the key of {@code port}, which is the port GUID expected at the route's end. */
  Request directed(
      Target target, @Nullable Guid port, DirectedRoute route, Attribute attribute, int modifier) {
    return keys.sign(Request.directed(target, route, attribute, modifier), port);
  }

  /** An SMP along an endpoint's route. Nearer ones go first, which keeps a walk breadth first. */
  Request directed(Endpoint endpoint, Attribute attribute, int modifier) {
    return directed(endpoint.node.target, endpoint.portGuid, endpoint.route, attribute, modifier)
        .ranked(1 + 2 * endpoint.route.hops())
        .retriedFurther(endpoint::extraRetries)
        .onlyIf(() -> !endpoint.cutOff());
  }

  /** A request to one of an endpoint's agents. */
  Request addressed(Endpoint endpoint, MadClass madClass, MadAddress to, Attribute attribute) {
    return keys.sign(
        Request.addressed(endpoint.node.target, madClass, to, attribute), endpoint.portGuid);
  }

  /** An SMP to whoever has the LID that should be an endpoint's. */
  Request atLid(Endpoint endpoint, Lid lid, Attribute attribute) {
    return addressed(endpoint, MadClass.LID_ROUTED, MadAddress.smp(lid.value()), attribute);
  }

  /** An SMP to the port that our own port names as its master. */
  Request atMaster(Lid smLid, Attribute attribute) {
    return keys.sign(
        toMaster(MadClass.LID_ROUTED, MadAddress.smp(smLid.value()), attribute),
        master == null ? keys.at(smLid) : master.portGuid);
  }

  /** A request to one of the master's agents, without a key. */
  Request toMaster(MadClass madClass, MadAddress to, Attribute attribute) {
    return Request.addressed(
            master == null ? stranger : master.node.target, madClass, to, attribute)
        .retriedFurther(() -> master == null ? 0 : master.extraRetries());
  }

  MadAddress generalAddress(Lid lid, int serviceLevel) {
    return MadAddress.general(lid.value(), serviceLevel, pKeyIndex);
  }
}
