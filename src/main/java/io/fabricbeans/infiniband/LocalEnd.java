package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.Gid;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.PathRecord;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Our end of the subnet: what the local port says of itself, and requests addressed from it. The
 * facts come from the port's own agent, since the host's copy of them can lag.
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

  /** The GUID at which a subnet administrator is found when a global route header is needed. */
  private static final long WELL_KNOWN_SA_GUID = 0x0200000000000002L;

  private final MadScheduler scheduler;
  private final InfinibandSettings settings;
  private final FabricMap map;
  private final PortKeys keys;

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
  private boolean saNeedsGrh;
  private boolean saEverAnswered;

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
              .formatted(label(), settings.pKey() & 0x7FFF));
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
        PortInfo.unicast(subnet.smLid()),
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
              // One plane does not speak for the port.
              learn(
                  scheduler.planes() > 1 ? factsOf(scheduler.port()) : factsOf(info, number == 0));
              next.run();
            });
  }

  private static Facts factsOf(Block info, boolean onSwitch) {
    Lid lid = PortInfo.unicast(info.get(PortInfo.LID));
    int state = info.get(PortInfo.STATE);
    boolean linkUp = info.get(PortInfo.PHYSICAL_STATE) == PhysicalState.LINK_UP.code();
    return new Facts(
        onSwitch || linkUp || state > PortState.DOWN.code(),
        lid != null && (onSwitch || state == PortState.ACTIVE.code()),
        lid,
        PortInfo.unicast(info.get(PortInfo.MASTER_SM_LID)),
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

  private Target masterTarget() {
    return master == null ? stranger : master.node.target;
  }

  private int extraRetriesToMaster() {
    return master == null ? 0 : master.extraRetries();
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

  /** An SMP to the port that ours takes for its master's. */
  Request atMaster(Lid smLid, Attribute attribute) {
    Request request =
        Request.addressed(
            masterTarget(), MadClass.LID_ROUTED, MadAddress.smp(smLid.value()), attribute);
    return keys.sign(request, master == null ? keys.at(smLid) : master.portGuid)
        .retriedFurther(this::extraRetriesToMaster);
  }

  MadAddress generalAddress(Lid lid, int serviceLevel) {
    return MadAddress.general(lid.value(), serviceLevel, pKeyIndex);
  }

  /** Whether there is anywhere to send a request for the subnet administrator. */
  boolean knowsAdministrator() {
    return facts.active() && facts.smLid() != null;
  }

  /** A request to the subnet administrator. It is skipped if {@link #knowsAdministrator} is not. */
  Request toAdministrator(Attribute attribute) {
    MadAddress address =
        generalAddress(Objects.requireNonNullElse(facts.smLid(), new Lid(0)), facts.smSl());
    if (saNeedsGrh) {
      address = address.routedTo(new Gid(facts.prefix(), WELL_KNOWN_SA_GUID));
    }
    return Request.addressed(masterTarget(), MadClass.SUBNET_ADMINISTRATION, address, attribute)
        .retriedFurther(this::extraRetriesToMaster)
        .onlyIf(this::knowsAdministrator);
  }

  /** Those that our port is in. */
  List<Integer> partitions() {
    return new PKeyTable(scheduler.port().pKeys())
        .partitions().stream().filter(each -> each != 0).toList();
  }

  /** A query for the records that match what {@code wanted} writes, in the fields of a mask. */
  Request query(Attribute attribute, long matching, Consumer<Block> wanted) {
    return toAdministrator(attribute)
        .with(mad -> wanted.accept(mad.set(Mad.COMPONENT_MASK, matching).data()));
  }

  /**
   * Asks the subnet administrator for a path from our port, in the partition of the settings. It
   * asks by GID, since OpenSM looks through all its ports for each LID that it is given.
   */
  Request pathTo(Guid port) {
    long prefix = facts.prefix();
    return path(
        PathRecord.MATCH_GIDS | PathRecord.MATCH_P_KEY,
        record -> {
          new Gid(prefix, port.value()).writeTo(record.at(PathRecord.DESTINATION_GID));
          new Gid(prefix, map.origin().portGuid.value()).writeTo(record.at(PathRecord.SOURCE_GID));
          record.set(PathRecord.P_KEY, settings.pKey());
        });
  }

  /**
   * Asks for a path to the master, in any partition. Every port has one, and an administrator that
   * drops other requests from ports that it does not trust still gives paths.
   */
  Request pathToMaster() {
    Lid master = Objects.requireNonNullElse(facts.smLid(), new Lid(0));
    Lid own = Objects.requireNonNullElse(facts.lid(), master);
    return path(
        PathRecord.MATCH_DESTINATION_LID | PathRecord.MATCH_SOURCE_LID,
        record ->
            record
                .set(PathRecord.DESTINATION_LID, master.value())
                .set(PathRecord.SOURCE_LID, own.value()));
  }

  private Request path(long matching, Consumer<Block> ends) {
    return query(
        PathRecord.ATTRIBUTE,
        matching | PathRecord.MATCH_REVERSIBLE | PathRecord.MATCH_PATH_COUNT,
        record -> ends.accept(record.set(PathRecord.REVERSIBLE, 1).set(PathRecord.PATH_COUNT, 1)));
  }

  void administratorAnswered() {
    saEverAnswered = true;
  }

  /**
   * Some ports reach the administrator only with a global route header, and libibumad does not say
   * which. So one is tried after a silence, until the administrator has answered either way.
   *
   * @return whether the choice was still open
   */
  boolean tryGlobalRoute(boolean global) {
    if (!saEverAnswered) {
      saNeedsGrh = global;
    }
    return !saEverAnswered;
  }
}
