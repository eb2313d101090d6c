package io.fabricbeans.health.findings;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The line that stands for a group, for each rule of {@link GroupingRules}. A method takes the key
 * that its rule found, where it needs it, and the members, worst first.
 */
public final class Headlines {
  private static final int MOST_PARTS = 4;

  private final Situation situation;
  private final Inventory inventory;
  private final Names names;
  private final Wording wording;

  Headlines(Situation situation) {
    this.situation = situation;
    this.inventory = situation.inventory();
    this.names = situation.names();
    this.wording = new Wording(situation.snapshot());
  }

  String hosts(List<Finding> missing) {
    List<String> hosts = Finding.hostsOf(names, missing);
    int all = hosts.stream().mapToInt(host -> inventory.adaptersOf(host).size()).sum();
    return Wording.hostList(hosts)
        + (missing.size() < all ? ", " + missing.size() + " of " + all + " adapters" : "")
        + ": "
        + symptomOfMany(missing.get(0).kind());
  }

  String awaited(Object key, List<Finding> awaited) {
    return (key.equals(Subject.FABRIC.key())
            ? Wording.hostList(Finding.hostsOf(names, awaited))
            : Text.some(awaited, wording::subject))
        + ": not yet seen";
  }

  /** Says each distinct detail once, after the hosts or the one port that have it. */
  String partitions(Object unusedKey, List<Finding> changed) {
    List<String> parts = new ArrayList<>();
    changed.stream()
        .collect(Collectors.groupingBy(Finding::detail, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (detail, alike) ->
                parts.add(
                    alike.size() == 1
                        ? wording.line(alike.get(0))
                        : wording.hostsOf(
                                alike.stream().flatMap(Finding::nodes).collect(Collectors.toSet()))
                            + ": "
                            + detail));
    return parts.stream().limit(MOST_PARTS).collect(Collectors.joining("; "))
        + (parts.size() > MOST_PARTS ? "; and " + (parts.size() - MOST_PARTS) + " more" : "");
  }

  String lossySwitch(Object guid, List<Finding> cables) {
    String blame = "switch " + names.show((Guid) guid) + ", which loses packets: ";
    return cables.size() == 1
        ? blame + wording.line(cables.get(0))
        : suchAs(blame + cables.size() + " cables", cables);
  }

  String widespreadDrops(List<Finding> cables) {
    return suchAs(
        cables.size()
            + " cables across the fabric have dropped, so look for one cause in the subnet"
            + " manager's log",
        cables);
  }

  String slowSwitch(Object guid, List<Finding> slow) {
    return suchAs(
        "switch " + names.show((Guid) guid) + ": all its " + slow.size() + " links are slow", slow);
  }

  String routingFault(List<Finding> alike) {
    return suchAs(
        alike.size()
            + switch (alike.get(0).kind()) {
              case IMBALANCE -> " switches spread their routes unevenly";
              case MULTICAST -> " multicast groups have the same fault";
              default -> " switches lose the routes of the same hosts";
            },
        alike);
  }

  String bouncedUplinks(Object guid, List<Finding> back) {
    return suchAs(
        "switch "
            + names.show((Guid) guid)
            + ": "
            + back.size()
            + " uplinks went down and came back",
        back);
  }

  String lostUplinks(Object key, List<Finding> lost) {
    List<PortId> uplinks = inventory.uplinks((Guid) key);
    return "switch "
        + names.show((Guid) key)
        + " has "
        + uplinks.stream().filter(situation::serves).count()
        + " of "
        + Text.count(uplinks.size(), "uplink")
        + " left: "
        + Text.some(lost, wording::line);
  }

  String blindSpots(List<Finding> unread) {
    String detail = unread.get(0).detail();
    return unread.stream().allMatch(each -> each.detail().equals(detail))
        ? Text.some(unread.stream().map(wording::subject).distinct().toList()) + ": " + detail
        : Text.some(unread.stream().map(wording::line).distinct().toList());
  }

  String linksOfHost(Object host, List<Finding> cables) {
    return host + ", " + cables.size() + " links: " + Text.some(cables, wording::line);
  }

  String congestionTree(List<Finding> members) {
    Finding root =
        members.stream().filter(each -> each.kind().isCongestionTree()).findFirst().orElseThrow();
    List<Finding> others = members.stream().filter(each -> !each.equals(root)).toList();
    return suchAs(
        wording.line(root) + "; this also explains " + Text.count(others.size(), "more finding"),
        others);
  }

  String renamed(Object host, List<Finding> adapters) {
    return suchAs(adapters.size() + " adapters of " + host + " have a new name", adapters);
  }

  private String suchAs(String shared, List<Finding> worstFirst) {
    return shared + ", such as " + wording.line(worstFirst.get(0));
  }

  /** What is wrong with several absent adapters of this kind. */
  public static String symptomOfMany(Kind kind) {
    return switch (kind) {
      case ADAPTER_SILENT -> "show link but are silent";
      case ADAPTER_CUT_OFF -> "cut off";
      default -> "missing";
    };
  }
}
