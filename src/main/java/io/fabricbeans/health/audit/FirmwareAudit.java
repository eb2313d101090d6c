package io.fabricbeans.health.audit;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the nodes whose firmware differs from that of most with their PSID. */
public final class FirmwareAudit {
  /** What one node runs. The PSID names its board. */
  public record Firmware(Guid node, String psid, String version) {}

  private FirmwareAudit() {}

  /** One for each PSID. */
  public static List<AuditFinding> findings(List<Firmware> all, Naming names) {
    List<AuditFinding> findings = new ArrayList<>();
    all.stream()
        .collect(Collectors.groupingBy(Firmware::psid, TreeMap::new, Collectors.toList()))
        .forEach(
            (psid, boards) -> {
              Tally<String> versions = Tally.of(boards.stream().map(Firmware::version));
              String usual = versions.commonest(Text.NATURAL_ORDER);
              List<Firmware> odd =
                  Text.sorted(
                      boards.stream().filter(each -> !each.version().equals(usual)),
                      each -> names.name(each.node()));
              if (!odd.isEmpty()) {
                String text =
                    Text.oneLine(
                        "PSID "
                            + psid
                            + ": "
                            + versions.count(usual)
                            + " of "
                            + boards.size()
                            + " nodes run "
                            + usual
                            + ", but not "
                            + Text.some(
                                odd,
                                each -> names.show(each.node()) + " (" + each.version() + ")"));
                findings.add(
                    new AuditFinding(
                        AuditFinding.Kind.FIRMWARE,
                        text,
                        odd.stream().map(each -> List.of(PortId.ofNode(each.node()))).toList()));
              }
            });
    return findings;
  }
}
