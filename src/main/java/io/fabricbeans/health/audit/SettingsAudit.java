package io.fabricbeans.health.audit;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.IpoibGroup;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortSettings;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the subnet manager has set wrongly, or has failed to set. Only Active ports count,
 * since the manager has yet to set up the others.
 */
public final class SettingsAudit {
  /** The aspect of ports that seek the master at another LID than its own. */
  public static final String MANAGER_LID = "manager-lid";

  /** The aspect of ports with another prefix than the master's. */
  public static final String PREFIX = "prefix";

  /** The aspect of a standby that outranks the master. */
  public static final String STANDBY = "standby";

  /** As managers elect their master: by priority, and among equals the lower GUID. */
  private static final Comparator<SubnetManager> BY_RANK =
      Comparator.comparing((SubnetManager each) -> requireNonNull(each.priority()))
          .thenComparing(SubnetManager::portGuid, Comparator.reverseOrder());

  private final Topology topology;
  private final Management management;
  private final Map<PortId, PKeyTable> keys;
  private final Function<Port, @Nullable LinkRate> builtRate;
  private final Naming names;
  private final List<AuditFinding> findings = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();

  /**
   * Applies the rules.
   *
   * @param builtRate the best that a port's cable has run at. One that has become slower since is a
   *     matter for the check of links.
   */
  public SettingsAudit(
      Topology topology,
      Management management,
      Map<PortId, PKeyTable> keys,
      Function<Port, @Nullable LinkRate> builtRate,
      Naming names) {
    this.topology = topology;
    this.management = management;
    this.keys = keys;
    this.builtRate = builtRate;
    this.names = names;
    if (topology.ports().allMatch(port -> port.link().settings() == null)) {
      skipped.add("settings: no port's MTU, virtual lanes or subnet are known");
      return;
    }
    acrossCables("mtu", "the MTU differs", PortSettings::mtu);
    acrossCables("lanes", "the number of virtual lanes differs", PortSettings::virtualLanes);
    if (management.ipoib() == null) {
      skipped.add("settings of IPoIB: its groups are not known");
    } else {
      management.ipoib().forEach(this::unfitFor);
    }
    if (management.masters().size() == 1) {
      SubnetManager master = management.masters().get(0);
      strayFrom(master);
      outranking(master);
    } else {
      skipped.add("settings of the subnet manager: no single master is known");
    }
  }

  public List<AuditFinding> findings() {
    return findings;
  }

  /** The rules that could not be applied, each with its reason. */
  public List<String> skipped() {
    return skipped;
  }

  private void acrossCables(
      String aspect, String fault, Function<PortSettings, @Nullable Integer> setting) {
    Map<Link, String> unlike = new HashMap<>();
    topology
        .links()
        .forEach(
            link -> {
              Integer first = setting(link.first(), setting);
              Integer second = setting(link.second(), setting);
              if (first != null && second != null && !first.equals(second)) {
                unlike.put(
                    link,
                    Text.and(
                        Text.sorted(
                            Stream.of(
                                names.show(link.first()) + " has " + first,
                                names.show(link.second()) + " has " + second)),
                        2));
              }
            });
    List<Link> cables = Text.sorted(unlike.keySet().stream(), unlike::get);
    if (!cables.isEmpty()) {
      add(
          aspect,
          fault
              + " across "
              + Text.count(cables.size(), "cable")
              + ": "
              + Text.some(cables, unlike::get),
          cables.stream().map(link -> link.ends().toList()).toList());
    }
  }

  private @Nullable Integer setting(PortId id, Function<PortSettings, @Nullable Integer> setting) {
    LinkStatus link = requireNonNull(topology.port(id)).link();
    return link.active() && link.settings() != null ? setting.apply(link.settings()) : null;
  }

  /** Where P_Keys are not known, every adapter is taken to be in the default partition alone. */
  private void unfitFor(IpoibGroup group) {
    Map<PortId, String> unfit = new HashMap<>();
    for (Node node : topology.nodes().values()) {
      if (node.kind() == NodeKind.HCA && !node.isAggregationNode()) {
        for (Port port : node.ports()) {
          PKeyTable table = keys.get(port.id());
          String lack = port.link().active() ? lack(port, group) : null;
          if (lack != null
              && (table == null
                  ? group.partition() == PKeyTable.DEFAULT_PARTITION
                  : table.isMemberOf(group.partition()))) {
            unfit.put(port.id(), lack);
          }
        }
      }
    }
    String partition = PKeyTable.show(group.partition());
    addPorts(
        "ipoib-" + partition,
        unfit,
        "cannot join the IPoIB group of partition "
            + partition
            + ", which needs "
            + BigDecimal.valueOf(group.gbps()).stripTrailingZeros().toPlainString()
            + " Gb/s and an MTU of "
            + group.mtu()
            + ". Repair the link, or lower rate or mtu in the subnet manager's partition"
            + " configuration");
  }

  private @Nullable String lack(Port port, IpoibGroup group) {
    LinkRate rate = builtRate.apply(port);
    if (rate != null && rate.known() && rate.nominalGbps() < group.gbps()) {
      return rate.toString();
    }
    Integer mtu = setting(port.id(), PortSettings::mtu);
    return mtu != null && mtu < group.mtu() ? "MTU " + mtu : null;
  }

  private void strayFrom(SubnetManager master) {
    Address own =
        Stream.ofNullable(topology.node(master.node()))
            .flatMap(node -> node.ports().stream())
            .map(Port::address)
            .filter(address -> address.portGuid().equals(master.portGuid()))
            .findFirst()
            .orElse(null);
    if (own == null || own.lid() == null || own.subnet() == null) {
      skipped.add("settings of prefix and manager's LID: the master's own port is not known");
      return;
    }
    Map<PortId, String> prefixes = new HashMap<>();
    Map<PortId, String> lids = new HashMap<>();
    for (Node node : topology.nodes().values()) {
      for (Port port : node.ports()) {
        Address.Subnet told = port.address().subnet();
        if (told != null && port.link().active() && port.peer() != null) {
          PortId id = node.isSwitch() ? PortId.ofNode(node.guid()) : port.id();
          if (!told.prefix().equals(own.subnet().prefix())) {
            prefixes.put(id, told.prefix().toString());
          }
          if (told.manager() == null || !own.owns(told.manager().value())) {
            lids.put(id, told.manager() == null ? "none" : "LID " + told.manager().value());
          }
        }
      }
    }
    String advice =
        ". Look for a second subnet manager, and for an M_Key that shuts the master out";
    addPorts(
        PREFIX,
        prefixes,
        "should have the master's subnet prefix, " + own.subnet().prefix() + advice);
    addPorts(
        MANAGER_LID,
        lids,
        "should have the master's LID as SM LID, which is " + own.lid().value() + advice);
  }

  private void outranking(SubnetManager master) {
    for (SubnetManager other : management.managers()) {
      if (other.state() == SubnetManager.State.STANDBY
          && other.priority() != null
          && master.priority() != null
          && BY_RANK.compare(other, master) > 0) {
        add(
            STANDBY,
            "the standby subnet manager on %s (priority %s) outranks the master on %s (priority %s)%s, and may take over at any time. Correct their priorities, or compare their sm_key"
                .formatted(
                    names.show(other.node()),
                    other.priority(),
                    names.show(master.node()),
                    master.priority(),
                    other.priority().equals(master.priority()) ? " by its lower GUID" : ""),
            List.of(List.of(PortId.ofNode(other.node()))));
      }
    }
  }

  /** One finding for all these ports, each of which is named with what it has. */
  private void addPorts(String aspect, Map<PortId, String> having, String fault) {

    List<PortId> ports = Text.sorted(having.keySet().stream(), names::showPlace);
    if (!ports.isEmpty()) {
      add(
          aspect,
          Text.some(ports, port -> names.showPlace(port) + " (" + having.get(port) + ")")
              + " "
              + fault,
          ports.stream().map(List::of).toList());
    }
  }

  private void add(String aspect, String text, List<List<PortId>> subjects) {
    findings.add(new AuditFinding(AuditFinding.Kind.SETTINGS, text, subjects, List.of(), aspect));
  }
}
