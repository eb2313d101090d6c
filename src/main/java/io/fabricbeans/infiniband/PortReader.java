package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.MellanoxPortInfo;
import io.fabricbeans.infiniband.mad.NodeDescription;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import java.util.Objects;

/** Reads descriptions, addresses and link states into the map. */
final class PortReader {
  /** Hears of each port whose status has just been read. */
  interface Listener {
    void portRead(MappedPort port, boolean changed);
  }

  private final LocalEnd local;
  private final FabricMap map;
  private final LinkDecoder links;
  private final PendingRereads doubts;
  private final RetryBudget retryBudget;

  PortReader(
      LocalEnd local,
      FabricMap map,
      LinkDecoder links,
      PendingRereads doubts,
      RetryBudget retryBudget) {
    this.local = local;
    this.map = map;
    this.links = links;
    this.doubts = doubts;
    this.retryBudget = retryBudget;
  }

  /** Reads all of an endpoint, then runs {@code done}. If an answer is missing, it is doubted. */
  void read(Endpoint endpoint, Listener listener, Runnable done) {
    doubts.endpoints.remove(endpoint);
    endpoint.complete = false;
    endpoint.walked = true;
    new Reading(endpoint, listener, done).start();
  }

  /** Reads the status of one port. If there is no answer, it is doubted. */
  void read(MappedPort port, Listener listener) {
    doubts.ports.remove(port);
    if (map.isClosed(port)) {
      record(port, MappedPort.UNREAD, listener);
      return;
    }
    local.submit(
        local
            .directed(port.endpoint, PortInfo.ATTRIBUTE, port.id.number())
            .then(info -> readLink(port, info, listener))
            .otherwise(
                failure -> {
                  if (isRefusal(failure)) {
                    record(port, MappedPort.UNREAD, listener);
                  } else {
                    doubts.add(port);
                    unanswered(port.endpoint, failure);
                  }
                }));
  }

  private void readLink(MappedPort port, Block info, Listener listener) {
    retryBudget.heard(port.node());
    if (port.endpoint.holdsPlanes() && info.get(PortInfo.STATE) > PortState.DOWN.code()) {
      // A plane that is down may have no address.
      readAddress(port.endpoint, info);
    }
    LinkStatus link = links.decode(info, port.endpoint.speedFields);
    if (!LinkDecoder.looksLikeQdr(link) || !MellanoxPortInfo.knownTo(port.node().hardware)) {
      record(port, link, listener);
      return;
    }
    local.submit(
        local
            .directed(port.endpoint, MellanoxPortInfo.ATTRIBUTE, port.id.number())
            .then(vendorInfo -> record(port, links.withFdr10(link, vendorInfo), listener))
            .otherwise(
                failure ->
                    record(port, isRefusal(failure) ? link : asBefore(port, link), listener)));
  }

  /** Silence on FDR10 must not make a link that ran at it look degraded. */
  private static LinkStatus asBefore(MappedPort port, LinkStatus qdr) {
    LinkRate before = port.link.rate();
    if (before == null || !before.speed().equals(Speed.FDR10)) {
      return qdr;
    }
    LinkRate rate = new LinkRate(requireNonNull(qdr.rate()).width(), Speed.FDR10);
    return qdr.at(rate, port.link.enabled(), port.link.supported());
  }

  private static void record(MappedPort port, LinkStatus link, Listener listener) {
    boolean changed = !Objects.equals(link, port.link);
    port.link = link;
    port.fresh = true;
    port.relinked |= changed;
    if (changed) {
      port.endpoint.pathBackoff = null;
    }
    listener.portRead(port, changed);
  }

  private void readAddress(Endpoint endpoint, Block info) {

    endpoint.speedFields = LinkDecoder.SpeedFields.of(info);
    endpoint.tellsFecMode =
        (info.get(PortInfo.CAPABILITY_MASK) & PortInfo.HAS_CAPABILITY_MASK2) != 0
            && (info.get(PortInfo.CAPABILITY_MASK2) & PortInfo.HAS_PORT_INFO_EXTENDED) != 0;
    if (endpoint.readdress(Endpoint.addressOf(endpoint.portGuid, info))) {
      map.noteLidMoved();
    }
  }

  private static boolean isRefusal(Failure failure) {
    return failure == Failure.REFUSED || failure == Failure.UNSUPPORTED;
  }

  private void unanswered(Endpoint endpoint, Failure failure) {
    if (failure != Failure.SKIPPED && !endpoint.aside) {
      endpoint.failedReadings++;
      retryBudget.setAside(endpoint);
    }
  }

  /** The requests for one endpoint. */
  private final class Reading implements Listener {
    private final Endpoint endpoint;
    private final Listener listener;
    private final Runnable done;
    private int missing;

    Reading(Endpoint endpoint, Listener listener, Runnable done) {
      this.endpoint = endpoint;
      this.listener = listener;
      this.done = done;
      this.missing = endpoint.ports.size() + 1;
    }

    void start() {
      local.submit(
          local
              .directed(endpoint, PortInfo.ATTRIBUTE, endpoint.home.number())
              .then(this::homeRead)
              .otherwise(this::failed));
      local.submit(
          local
              .directed(endpoint, NodeDescription.ATTRIBUTE, 0)
              .then(text -> described(NodeDescription.read(text)))
              .otherwise(
                  failure -> {
                    if (isRefusal(failure)) {
                      described("");
                    } else {
                      failed(failure);
                    }
                  }));
    }

    /** A switch's other ports wait for port 0, whose capabilities say which fields are valid. */
    private void homeRead(Block info) {
      if (!endpoint.holdsPlanes()) {
        readAddress(endpoint, info);
      }
      if (endpoint.node.isSwitch() || endpoint.holdsPlanes()) {
        endpoint.ports.forEach(port -> read(port, this));
      } else {
        readLink(endpoint.ports.get(0), info, this);
      }
    }

    private void described(String description) {
      endpoint.node.describe(description);
      countAnswer();
    }

    @Override
    public void portRead(MappedPort port, boolean changed) {
      listener.portRead(port, changed);
      countAnswer();
    }

    private void countAnswer() {
      if (--missing == 0) {
        endpoint.complete = true;
        done.run();
      }
    }

    private void failed(Failure failure) {
      doubts.add(endpoint);
      unanswered(endpoint, failure);
    }
  }
}
