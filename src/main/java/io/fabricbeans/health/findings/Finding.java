package io.fabricbeans.health.findings;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with one subject. {@link Wording} makes a line of it.
 *
 * @param part tells several findings of one kind and subject apart, such as a switch's supplies
 * @param detail what is wrong, without the subject's name. Nothing reads it back.
 * @param since null where the rule cannot tell; tracking then supplies it
 * @param related further ports that it is about, such as a missing adapter's cable. Port 0 stands
 *     for a whole node. A silence of any of them covers the finding.
 * @param sufferers adapters that it takes down or disturbs. Their silence does not cover it.
 * @param mentioned further ports and nodes that the detail names, so that the page can link to them
 * @param weight orders findings of one status, heaviest first
 */
public record Finding(
    Kind kind,
    Subject subject,
    String part,
    Status status,
    String detail,
    @Nullable Instant since,
    List<PortId> related,
    Set<Guid> sufferers,
    List<PortId> mentioned,
    double weight) {

  /** Findings that are equal in this are in no order. */
  public static final Comparator<Finding> WORST_FIRST =
      Comparator.comparing(Finding::status).thenComparingDouble(Finding::weight).reversed();

  public static Finding of(Kind kind, Subject subject, Status status, String detail) {
    return new Finding(kind, subject, "", status, detail, null, List.of(), Set.of(), List.of(), 0);
  }

  /** What makes it the same finding at any time, and on any daemon that watches the fabric. */
  public String id() {
    return kind.check()
        + "/"
        + kind.family()
        + "/"
        + subject.key()
        + (part.isEmpty() ? "" : "/" + part);
  }

  /** The subject's ports and the related ones. */
  public Stream<PortId> ports() {
    return Stream.concat(subject.ports().stream(), related.stream());
  }

  /** The nodes that it is about or that suffer from it. */
  public Stream<Guid> nodes() {
    return Stream.concat(ports().map(PortId::node), sufferers.stream()).distinct();
  }

  /** The hosts that it is about or that suffer from it. */
  public Stream<String> hosts(Names names) {
    List<String> ofNodes =
        nodes().flatMap(node -> Stream.ofNullable(names.host(node))).distinct().toList();
    return ofNodes.isEmpty() && subject instanceof Subject.OfHost host
        ? Stream.of(host.name())
        : ofNodes.stream();
  }

  public boolean silencedIn(Situation situation) {
    return situation.silenced(ports().toList());
  }

  /** The cable that is its subject, or null if that is something else. */
  public @Nullable Link cable() {
    return subject instanceof Subject.OfCable cable ? cable.link() : null;
  }

  /** The node that is its subject, or null if that is something else. */
  public @Nullable Guid node() {
    return subject instanceof Subject.OfNode node ? node.guid() : null;
  }

  public Finding ofPart(String which) {
    return new Finding(
        kind, subject, which, status, detail, since, related, sufferers, mentioned, weight);
  }

  public Finding as(Status other) {
    return new Finding(
        kind, subject, part, other, detail, since, related, sufferers, mentioned, weight);
  }

  public Finding detailed(String other) {
    return new Finding(
        kind, subject, part, status, other, since, related, sufferers, mentioned, weight);
  }

  public Finding startedAt(@Nullable Instant start) {
    return new Finding(
        kind, subject, part, status, detail, start, related, sufferers, mentioned, weight);
  }

  public Finding relatedTo(List<PortId> ports) {
    return new Finding(
        kind, subject, part, status, detail, since, ports, sufferers, mentioned, weight);
  }

  public Finding sufferedBy(Set<Guid> adapters) {
    return new Finding(
        kind, subject, part, status, detail, since, related, adapters, mentioned, weight);
  }

  public Finding mentioning(List<PortId> ports) {
    return new Finding(
        kind, subject, part, status, detail, since, related, sufferers, ports, weight);
  }

  public Finding weighing(double other) {
    return new Finding(
        kind, subject, part, status, detail, since, related, sufferers, mentioned, other);
  }

  public Finding shifted(Duration by) {
    return since == null ? this : startedAt(since.plus(by));
  }

  /** The hosts that the findings are about. */
  static List<String> hostsOf(Names names, List<Finding> findings) {
    return findings.stream()
        .flatMap(Finding::ports)
        .flatMap(port -> Stream.ofNullable(names.host(port.node())))
        .distinct()
        .toList();
  }
}
