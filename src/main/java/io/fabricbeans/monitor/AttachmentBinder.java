package io.fabricbeans.monitor;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.sweeps.Connection;
import io.fabricbeans.monitor.sweeps.KeyBackOff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Offers each way in that a scan has found to the fabric that it leads to, which may be new. */
final class AttachmentBinder {
  /**
   * Prepares and starts a new fabric. False if it is watched already, or the daemon is stopping.
   */
  interface Newcomers {
    boolean add(
        FabricMonitor.Identity identity, SourceTraits traits, Consumer<FabricWorkers> prepare);
  }

  private final FabricNamer namer;
  private final KeyBackOff backOff;
  private final Map<String, FabricMonitor> fabrics;
  private final Newcomers newcomers;

  AttachmentBinder(
      FabricNamer namer,
      KeyBackOff backOff,
      Map<String, FabricMonitor> fabrics,
      Newcomers newcomers) {
    this.namer = namer;
    this.backOff = backOff;
    this.fabrics = fabrics;
    this.newcomers = newcomers;
  }

  /** Returns why fabrics cannot be reached, one line each. */
  List<String> bind(List<AttachmentFinder.Scan> scans, List<LocalPort> localPorts) {
    List<String> found =
        new ArrayList<>(
            scans.stream().flatMap(scan -> scan.problems().stream()).distinct().toList());
    Map<String, List<Attachment>> byFabric = new HashMap<>();
    List<Attachment> usable = inOrder(scans.stream().flatMap(scan -> scan.usable().stream()));
    backOff.retain(usable);
    for (Attachment attachment : usable) {
      try {
        attach(attachment, byFabric);
      } catch (FabricException e) {
        found.add(String.valueOf(e.getMessage()));
      }
    }
    Map<String, String> whyDown = downPorts(localPorts);
    fabrics.forEach(
        (name, fabric) -> {
          String why =
              found.isEmpty()
                  ? whyDown.getOrDefault(name, "no port of this host leads to it any more")
                  : found.get(0);
          fabric.live().offer(byFabric.getOrDefault(name, List.of()), why);
        });
    return found;
  }

  /** Named ports go first, so that an unnamed one on the same subnet joins them. */
  private List<Attachment> inOrder(Stream<Attachment> attachments) {
    return attachments
        .sorted(
            Comparator.comparing((Attachment each) -> namer.known(each.key(), each.label()) == null)
                .thenComparing(Attachment::label, Text.NATURAL_ORDER))
        .toList();
  }

  private void attach(Attachment attachment, Map<String, List<Attachment>> byFabric)
      throws FabricException {
    if (namer.known(attachment.key(), attachment.label()) == null) {
      // Only a fabric that has been discovered can tell whether this port is on it.
      fabrics.values().stream()
          .filter(fabric -> fabric.identity().technology() == attachment.technology())
          .forEach(FabricMonitor::awaitFirstAttempt);
    }
    FabricNamer.Binding binding = namer.bind(attachment, fabrics.values());
    byFabric.computeIfAbsent(binding.fabric(), unused -> new ArrayList<>()).add(attachment);
    FabricMonitor.Identity identity =
        new FabricMonitor.Identity(
            binding.fabric(), attachment.technology(), attachment.simulated());
    Connection.Opened opened = binding.opened();
    boolean added =
        newcomers.add(
            identity,
            attachment.traits(),
            workers -> {
              workers.offer(List.of(attachment), "");
              if (opened != null) {
                workers.connection.adopt(opened);
              }
            });
    if (!added && opened != null) {
      opened.source().close();
    }
  }

  /** A fabric whose ports are down at the start is still a fabric, and must not go unnoticed. */
  private Map<String, String> downPorts(List<LocalPort> localPorts) {
    Map<String, String> whyDown = new HashMap<>();
    for (LocalPort port : localPorts) {
      Address address = port.address();
      LinkStatus link = port.link();
      String name =
          address == null || link == null || link.up()
              ? null
              : namer.known(address.portGuid().toString(), port.label());
      if (name != null) {
        String why =
            port.label()
                + " is skipped: "
                + Objects.requireNonNullElse(port.skipReason(), "it is down");
        whyDown.put(name, why);
        newcomers.add(
            new FabricMonitor.Identity(name, port.technology(), false),
            SourceTraits.usualFor(port.technology()),
            workers -> workers.offer(List.of(), why));
      }
    }
    return whyDown;
  }
}
