package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Gid;
import io.fabricbeans.infiniband.mad.InformInfo;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.NoticeAttribute;
import io.fabricbeans.infiniband.mad.PathRecord;
import io.fabricbeans.infiniband.transport.MadAddress;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The subnet administrator (SA) of whichever manager is master: records, and trap forwarding. */
final class Administrator {
  private static final int ANY = 0xFFFF;
  private static final int STATUS_BAD_REQUEST = 0x0200;

  private final Subnet subnet;
  private final Map<DevicePort, SimulatedTransport> reportChannels = new HashMap<>();
  private long lastTransactionId = 0x5A00_0000_0000_0000L;

  Administrator(Subnet subnet) {
    this.subnet = subnet;
  }

  /** The working master that this endpoint can reach, if any. */
  @Nullable Manager masterFor(DevicePort endpoint) {
    for (Manager manager : subnet.managers) {
      if (manager.serving() && manager.port.island == endpoint.island) {
        return manager;
      }
    }
    return null;
  }

  @Nullable Mad answer(Mad request, DevicePort from, DevicePort at) {
    Manager manager = at.manager;
    if (manager == null || !manager.serving() || manager.administratorSilent) {
      return null;
    }
    boolean set = request.get(Mad.METHOD) == Mad.SET;
    if (set && request.carries(InformInfo.ATTRIBUTE)) {
      return subscribe(request, from, manager);
    }

    if (!set && request.carries(PathRecord.ATTRIBUTE)) {
      return pathRecord(request, at);
    }
    if (set) {
      return request.response(Mad.STATUS_UNSUPPORTED);
    }
    if (subnet.conditions.enhancedTrust) {
      return null;
    }
    Mad table = subnet.tables.answerRecord(request);
    return table != null
        ? table
        : new AdministratorTables(subnet, at.endpoint(), from).answer(request);
  }

  private Mad pathRecord(Mad request, DevicePort at) {
    long mask = request.getLong(Mad.COMPONENT_MASK);
    long lids = PathRecord.MATCH_SOURCE_LID | PathRecord.MATCH_DESTINATION_LID;
    boolean byLid = (mask & lids) == lids;
    if (!byLid && (mask & PathRecord.MATCH_GIDS) != PathRecord.MATCH_GIDS) {
      return request.response(STATUS_BAD_REQUEST);
    }
    Block ends = request.data();
    int from = byLid ? ends.get(PathRecord.SOURCE_LID) : lidOf(ends.at(PathRecord.SOURCE_GID));
    int to =
        byLid ? ends.get(PathRecord.DESTINATION_LID) : lidOf(ends.at(PathRecord.DESTINATION_GID));
    DevicePort destination = subnet.route(at, to);
    if (destination == null
        || (destination.device.limitedMember && subnet.conditions.limitedLocally())
        || subnet.route(at, from) == null) {
      return request.response(Mad.STATUS_NO_RECORDS);
    }
    Mad reply = request.response(0);
    reply
        .data()
        .set(PathRecord.REVERSIBLE, 1)
        .set(PathRecord.P_KEY, subnet.conditions.pKey)
        .set(PathRecord.SL, destination.device.serviceLevel);
    return reply;
  }

  private int lidOf(Block gid) {
    return subnet.lidOf(Gid.read(gid).guid());
  }

  private static Mad subscribe(Mad request, DevicePort from, Manager manager) {
    Mad identity = request.copy();
    Block info = identity.data().set(InformInfo.SUBSCRIBE, 0);
    int start = MadClass.SUBNET_ADMINISTRATION.dataOffset();
    Manager.Subscription subscription =
        new Manager.Subscription(
            from,
            HexFormat.of().formatHex(identity.bytes(), start, start + InformInfo.ATTRIBUTE.size()),
            info.get(InformInfo.IS_GENERIC) != 0,
            info.get(InformInfo.TRAP_NUMBER));
    if (request.data().get(InformInfo.SUBSCRIBE) != 0) {
      manager.subscriptions.add(subscription);
      return request.response(0);
    }
    return request.response(manager.subscriptions.remove(subscription) ? 0 : STATUS_BAD_REQUEST);
  }

  /** A node sends a trap. It is lost unless a master is in reach. */
  void raise(DevicePort issuer, Block notice) {
    Manager master = issuer.device.silent ? null : masterFor(issuer.endpoint());
    if (master != null) {
      forward(master, notice);
    }
  }

  /** Sends a Report for each subscription that the notice matches. */
  void forward(Manager master, Block notice) {
    for (Manager.Subscription each : master.subscriptions) {
      SimulatedTransport channel = reportChannels.get(each.subscriber());
      if (channel != null
          && !master.administratorSilent
          && each.subscriber().island == master.port.island
          && each.generic() == (notice.get(NoticeAttribute.IS_GENERIC) != 0)
          && (each.trapNumber() == ANY
              || each.trapNumber() == notice.get(NoticeAttribute.TRAP_NUMBER))) {
        Mad report =
            new Mad()
                .begin(MadClass.SUBNET_ADMINISTRATION, Mad.REPORT, NoticeAttribute.ATTRIBUTE, 0)
                .set(Mad.TRANSACTION_ID, ++lastTransactionId);
        report.data().fill(notice, NoticeAttribute.ATTRIBUTE.size());
        int pKeyIndex = Math.max(0, subnet.conditions.localPKeys.indexOf(subnet.conditions.pKey));
        channel.report(
            report,
            MadAddress.general(master.port.lid, subnet.conditions.smServiceLevel, pKeyIndex));
      }
    }
  }

  /** As in the kernel, only one client of a port can have its Reports. */
  boolean claimReports(DevicePort port, SimulatedTransport channel) {
    subnet.conditions.reportClaims++;
    return !subnet.conditions.reportsTaken
        && reportChannels.computeIfAbsent(port, unused -> channel).equals(channel);
  }

  void releaseReports(DevicePort port, SimulatedTransport channel) {
    reportChannels.remove(port, channel);
  }
}
