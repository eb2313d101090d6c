package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Gid;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.PathRecord;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LidPair;
import java.util.function.Consumer;

/** Builds the requests that our port sends to the subnet administrator (SA). */
final class SaRequests {
  /** The GUID at which the SA is found when a global route header is needed. */
  private static final long WELL_KNOWN_GUID = 0x0200000000000002L;

  private static final long MATCH_LIDS =
      PathRecord.MATCH_SOURCE_LID | PathRecord.MATCH_DESTINATION_LID;

  private final LocalEnd local;
  private boolean needsGlobalRoute;
  private boolean everAnswered;

  SaRequests(LocalEnd local) {
    this.local = local;
  }

  /** Whether our port is Active and knows the SA's LID. Until then, every request is skipped. */
  boolean addressable() {
    return local.facts().active() && local.facts().smLid() != null;
  }

  Request request(Attribute attribute) {
    LocalEnd.Facts facts = local.facts();
    MadAddress address = local.generalAddress(masterLid(), facts.smSl());
    if (needsGlobalRoute) {
      address = address.routedTo(new Gid(facts.prefix(), WELL_KNOWN_GUID));
    }
    return local
        .toMaster(MadClass.SUBNET_ADMINISTRATION, address, attribute)
        .onlyIf(this::addressable);
  }

  /** Asks for the records that equal what {@code wanted} writes, in the fields of the mask. */
  Request query(Attribute attribute, long mask, Consumer<Block> wanted) {
    return request(attribute).with(mad -> wanted.accept(mad.set(Mad.COMPONENT_MASK, mask).data()));
  }

  /**
   * Asks for a path in the partition of the settings. The ports are named by GID, since OpenSM
   * looks through all its ports for each LID that it is given.
   */
  Request pathInPartition(Guid from, Guid to) {
    return path(
        PathRecord.MATCH_GIDS | PathRecord.MATCH_P_KEY | PathRecord.MATCH_REVERSIBLE,
        record ->
            writeGids(record, from, to)
                .set(PathRecord.P_KEY, local.settings().pKey())
                .set(PathRecord.REVERSIBLE, 1));
  }

  /** Asks for a path in any partition. The LIDs tell apart the paths of ports with an LMC. */
  Request pathBetween(Guid from, Guid to, LidPair lids) {
    return path(
        PathRecord.MATCH_GIDS | MATCH_LIDS, record -> writeLids(writeGids(record, from, to), lids));
  }

  /**
   * Asks for a path to the master, in any partition. Every port has one, and an SA that drops other
   * requests from ports that it does not trust still gives paths.
   */
  Request pathToMaster() {
    Lid own = requireNonNullElse(local.facts().lid(), masterLid());
    LidPair lids = new LidPair(own.value(), masterLid().value());
    return path(
        MATCH_LIDS | PathRecord.MATCH_REVERSIBLE,
        record -> writeLids(record, lids).set(PathRecord.REVERSIBLE, 1));
  }

  private Request path(long mask, Consumer<Block> wanted) {
    return query(
        PathRecord.ATTRIBUTE,
        mask | PathRecord.MATCH_PATH_COUNT,
        record -> wanted.accept(record.set(PathRecord.PATH_COUNT, 1)));
  }

  private Block writeGids(Block record, Guid from, Guid to) {
    long prefix = local.facts().prefix();
    new Gid(prefix, from.value()).writeTo(record.at(PathRecord.SOURCE_GID));
    new Gid(prefix, to.value()).writeTo(record.at(PathRecord.DESTINATION_GID));
    return record;
  }

  private static Block writeLids(Block record, LidPair lids) {
    return record
        .set(PathRecord.SOURCE_LID, lids.source())
        .set(PathRecord.DESTINATION_LID, lids.destination());
  }

  private Lid masterLid() {
    return requireNonNullElse(local.facts().smLid(), new Lid(0));
  }

  void noteAnswer() {
    everAnswered = true;
  }

  /**
   * Some ports reach the SA only with a global route header, and libibumad does not say which. So a
   * header is tried after a silence, until the SA has answered with or without one.
   *
   * @return false if the SA has answered before, so that nothing was changed
   */
  boolean tryGlobalRoute(boolean global) {
    if (!everAnswered) {
      needsGlobalRoute = global;
    }
    return !everAnswered;
  }
}
