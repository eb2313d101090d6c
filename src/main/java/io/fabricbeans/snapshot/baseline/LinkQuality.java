package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkDetail;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Topology;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges what Omni-Path ports say of their links. InfiniBand ports say nothing of the kind. */
public final class LinkQuality {
  private static final int LOWEST_SOUND = 4;
  private static final List<String> NAMES = List.of("down", "bad", "poor", "good");

  private LinkQuality() {}

  /** Whether this end rates its link below "very good". */
  public static boolean low(Port port) {
    return quality(port) < LOWEST_SOUND;
  }

  /** Says how low a quality is that is {@link #low}. */
  public static String describe(Port port, Names names) {
    return "link quality "
        + quality(port)
        + " of 5 ("
        + NAMES.get(quality(port))
        + ") at "
        + names.show(port.id());
  }

  static List<Link> lowLinks(Topology topology) {
    return topology
        .ports()
        .filter(port -> port.peer() != null && low(port))
        .map(port -> new Link(port.id(), requireNonNull(port.peer())))
        .distinct()
        .toList();
  }

  /** At 3 the vendor advises a repair at the next chance, and below that one soon. */
  public static boolean urgent(Port port) {
    return quality(port) < LOWEST_SOUND - 1;
  }

  public static Port worseEnd(Link link, Topology topology) {
    return link.ends()
        .map(end -> requireNonNull(topology.port(end)))
        .min(Comparator.comparingInt(LinkQuality::quality))
        .orElseThrow();
  }

  /** Which way a link has dropped lanes, as a clause to append; nothing if it has not. */
  static String downgrade(Port port, Names names) {
    LinkDetail detail = port.link().detail();
    return detail == null || !detail.downgraded()
        ? ""
        : ", downgraded: "
            + names.show(port.id())
            + " sends on "
            + detail.xmitWidth()
            + " and receives on "
            + detail.rcvWidth();
  }

  /** Why a link last went down, as a clause to append; nothing if neither end tells. */
  public static String downReasons(Link link, Topology topology) {
    return link.ends()
        .flatMap(
            end ->
                Optional.ofNullable(topology.port(end)).map(port -> port.link().detail()).stream())
        .flatMap(detail -> Stream.of(detail.downReason(), detail.peerDownReason()))
        .filter(Objects::nonNull)
        .distinct()
        .collect(
            Collectors.collectingAndThen(
                Collectors.joining(", "),
                reasons -> reasons.isEmpty() ? "" : " (last reason: " + reasons + ")"));
  }

  private static int quality(Port port) {
    LinkDetail detail = port.link().detail();
    return detail == null || detail.quality() == null ? Integer.MAX_VALUE : detail.quality();
  }
}
