package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.SavedTest;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.snapshot.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A check's answer.
 *
 * @param findings the worst of its groups; {@code total} counts all
 * @param hidden the worst of those that a silence covers
 */
record CheckView(
    String name,
    Status status,
    String summary,
    List<Item> findings,
    int total,
    int silenced,
    List<Item> hidden,
    List<String> notes) {
  static final int MOST_FINDINGS = 200;

  /**
   * A group of findings.
   *
   * @param fabric where its links lead, if that may differ from the fabric that is shown
   * @param line the text again, with its names as links
   * @param places the first few of the ports that it is about and that the line does not name
   * @param adaptersLost how many adapters it takes down, which ranks findings of one status
   */
  record Item(
      String key,
      String check,
      @Nullable String fabric,
      Status status,
      String text,
      List<Mentions.Fragment> line,
      String advice,
      @Nullable Instant since,
      List<Place> places,
      int adaptersLost) {}

  static CheckView of(Verdict verdict, Snapshot snapshot) {
    return of(verdict, group -> item(group, snapshot));
  }

  /** Of a check of the daemon or its host, whose findings may name ports of any of its fabrics. */
  static CheckView ofDaemon(Verdict verdict, List<FabricMonitor> fabrics) {
    return of(
        verdict,
        group ->
            fabrics.stream()
                .filter(fabric -> isAbout(group, fabric.snapshot()))
                .findFirst()
                .map(fabric -> linked(group, fabric.snapshot(), fabric.name()))
                .orElseGet(() -> unlinked(group)));
  }

  /** An adapter may be on two fabrics, but each of its ports is on one. */
  private static boolean isAbout(Group group, Snapshot snapshot) {
    List<PortId> ports = group.worst().ports().toList();
    return !ports.isEmpty() && ports.stream().allMatch(snapshot.inventory()::hasPort);
  }

  private static CheckView of(Verdict verdict, Function<Group, Item> item) {
    return new CheckView(
        verdict.check(),
        verdict.status(),
        Text.oneLine(verdict.summary().text()),
        verdict.groups().stream().limit(MOST_FINDINGS).map(item).toList(),
        verdict.groups().size(),
        verdict.silenced().size(),
        verdict.silenced().stream().limit(MOST_FINDINGS).map(item).toList(),
        verdict.summary().notes().stream().map(Text::oneLine).toList());
  }

  /** A file keeps only the words of a test of {@code diagnose}, so its findings have no links. */
  static CheckView of(SavedTest test) {
    List<Item> items =
        test.remarks().stream()
            .limit(MOST_FINDINGS)
            .map(
                remark -> {
                  String text = Text.oneLine(remark.text());
                  return new Item(
                      text,
                      test.name(),
                      null,
                      remark.status(),
                      text,
                      List.of(Mentions.Fragment.plain(text)),
                      Text.oneLine(remark.advice()),
                      null,
                      List.of(),
                      0);
                })
            .toList();
    return new CheckView(
        test.name(),
        test.status(),
        Text.oneLine(test.summary()),
        items,
        test.remarks().size(),
        0,
        List.of(),
        List.of());
  }

  private static Item unlinked(Group group) {
    return item(
        group, null, List.of(Mentions.Fragment.plain(Text.oneLine(group.text()))), List.of());
  }

  static Item item(Group group, Snapshot snapshot) {
    return linked(group, snapshot, null);
  }

  private static Item linked(Group group, Snapshot snapshot, @Nullable String fabric) {
    List<Mentions.Fragment> line =
        new Mentions(snapshot).findings(group.members()).link(group.text());
    Set<PortId> named = Mentions.portsIn(line).collect(Collectors.toSet());
    Set<Guid> namedNodes = named.stream().map(PortId::node).collect(Collectors.toSet());
    return item(
        group,
        fabric,
        line,
        Place.some(
            group.members().stream()
                .flatMap(Finding::ports)
                .filter(
                    port ->
                        port.isNode() ? !namedNodes.contains(port.node()) : !named.contains(port)),
            snapshot.names()));
  }

  private static Item item(
      Group group, @Nullable String fabric, List<Mentions.Fragment> line, List<Place> places) {
    Kind kind = group.worst().kind();
    return new Item(
        group.id(),
        kind.check(),
        fabric,
        group.status(),
        Text.oneLine(group.text()),
        line,
        kind.advice(),
        group.since(),
        places,
        (int)
            group.members().stream()
                .filter(finding -> finding.kind().effect() == Effect.OUTAGE)
                .flatMap(finding -> finding.sufferers().stream())
                .distinct()
                .count());
  }
}
