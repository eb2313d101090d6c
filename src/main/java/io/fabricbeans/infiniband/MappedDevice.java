package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.physical.InspectedDevice;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.infiniband.transport.Target;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PortId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Shows an endpoint of the map to the reader of the physical layer. */
record MappedDevice(Endpoint endpoint, LocalEnd local, SampleTable samples)
    implements InspectedDevice {
  /** The wanted ports of each endpoint that can be reached, where 0 stands for its node. */
  static Map<InspectedDevice, List<Integer>> of(
      Set<PortId> targets, FabricMap map, LocalEnd local) {
    Map<InspectedDevice, List<Integer>> wanted = new HashMap<>();
    for (PortId id : targets.stream().sorted().toList()) {
      MappedNode node = map.node(id.node());
      if (node != null && (id.isNode() || map.port(id) != null)) {
        node.endpoints.stream()
            .filter(each -> id.isNode() || each.equals(node.endpointOf(id.number())))
            .map(each -> new MappedDevice(each, local, map.samples()))
            .filter(MappedDevice::reachable)
            .findFirst()
            .ifPresent(
                device ->
                    wanted.computeIfAbsent(device, unused -> new ArrayList<>()).add(id.number()));
      }
    }
    return wanted;
  }

  @Override
  public Guid guid() {
    return endpoint.node.guid;
  }

  @Override
  public Hardware hardware() {
    return endpoint.node.hardware;
  }

  @Override
  public Target target() {
    return endpoint.node.target;
  }

  /** Sweeps find the service level. A guessed one could deadlock credits. */
  @Override
  public boolean reachable() {
    return local.facts().active()
        && !endpoint.node.forgotten
        && !endpoint.node.aggregationNode
        && !endpoint.cutOff()
        && !endpoint.mute
        && !endpoint.misaddressed
        && endpoint.serviceLevel != Endpoint.UNKNOWN_SL
        && CounterClient.isAddressable(endpoint);
  }

  @Override
  public boolean answered(Block nodeInfo) {
    return Identity.isSensible(nodeInfo) && Identity.of(nodeInfo).home().equals(endpoint.home);
  }

  @Override
  public LinkStatus link(int port) {
    return endpoint.port(port).link;
  }

  @Override
  public boolean mayHaveErrors(int port) {
    CounterSample last = samples.trusted(endpoint.port(port));
    return last == null
        || last.layout().counters().stream()
            .anyMatch(counter -> counter.kind() == Counter.Kind.ERROR && last.count(counter) > 0);
  }

  @Override
  public boolean tellsFecMode() {
    return endpoint.tellsFecMode;
  }

  @Override
  public boolean bearsUnknownRequests() {
    return endpoint.bearsUnknownRequests();
  }

  @Override
  public Request request(MadClass madClass, Attribute attribute, int modifier) {
    Lid lid = requireNonNull(endpoint.lid());
    if (madClass.smp()) {
      return madClass == MadClass.DIRECTED_ROUTE || local.hasPlanes()
          ? local.directed(endpoint, attribute, modifier)
          : local.atLid(endpoint, lid, attribute);
    }
    // A redirect holds for one class.
    MadAddress to =
        madClass == MadClass.PERFORMANCE && endpoint.counterAddress != null
            ? endpoint.counterAddress
            : local.generalAddress(lid, endpoint.serviceLevel);
    return local.addressed(endpoint, madClass, to, attribute);
  }
}
