package io.fabricbeans.infiniband.transport;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.BlankedReply;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.RequestRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notes how each node meets each kind of Get, and keeps one reply for each model and firmware. It
 * leaves out the subnet administrator, which is a program and not a device.
 */
public final class RequestLog {
  static final int ANSWERED = 1;
  static final int REFUSED = 2;
  static final int IGNORED = 4;

  /**
   * The three outcomes are noted a second time, shifted by this, once the node's firmware is known.
   */
  private static final int WITH_FIRMWARE = 3;

  private record Case(ModelAndFirmware devices, int request, int outcome) {}

  private record Reply(Target from, String hex) {}

  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<Case, Reply> replies = new HashMap<>();

  void note(Request request, int outcome, @Nullable Mad reply) {
    Target node = request.target;
    ModelAndFirmware devices = node.model;
    if (devices == null || !request.asksItsTarget()) {
      return;
    }
    int number = numberOf(request.name);
    if (number >= node.outcomes.length) {
      node.outcomes = Arrays.copyOf(node.outcomes, numbers.size());
    }
    int bits = devices.anyFirmware() ? outcome : outcome | outcome << WITH_FIRMWARE;
    if ((node.outcomes[number] & bits) != bits) {
      node.outcomes[number] |= (byte) bits;
      if (reply != null) {
        replies.computeIfAbsent(
            new Case(devices, number, outcome),
            unused -> new Reply(node, BlankedReply.of(request.madClass, request.name, reply)));
      }
    }
  }

  private int numberOf(String request) {
    Integer known = numbers.get(request);
    return known != null ? known : numbers.computeIfAbsent(request, first -> numbers.size());
  }

  /** The records of these nodes, grouped by the firmware that each is now known to run. */
  public List<RequestRecord> records(Stream<Target> nodes) {
    List<RequestRecord> records = new ArrayList<>();
    nodes
        .filter(node -> node.model != null)
        .collect(Collectors.groupingBy(node -> requireNonNull(node.model)))
        .forEach(
            (devices, alike) ->
                numbers.forEach(
                    (name, number) ->
                        records.add(
                            new RequestRecord(
                                devices,
                                name,
                                count(alike, number, ANSWERED),
                                count(alike, number, REFUSED),
                                count(alike, number, IGNORED),
                                reply(devices, number, ANSWERED),
                                reply(devices, number, REFUSED)))));
    records.removeIf(each -> each.answered() + each.refused() + each.ignored() == 0);
    records.sort(
        Comparator.comparing((RequestRecord each) -> each.devices().toString())
            .thenComparing(RequestRecord::request));
    return records;
  }

  private static int count(List<Target> nodes, int request, int outcome) {
    return (int)
        nodes.stream()
            .filter(node -> request < node.outcomes.length)
            .filter(node -> (node.outcomes[request] & outcome) != 0)
            .count();
  }

  /**
   * A reply that came before its node's firmware was known counts for the firmware that was learnt
   * later.
   */
  private @Nullable String reply(ModelAndFirmware devices, int request, int outcome) {
    Reply own = replies.get(new Case(devices, request, outcome));
    Reply early = replies.get(new Case(devices.withAnyFirmware(), request, outcome));
    return own != null
        ? own.hex()
        : early != null && devices.equals(early.from().model) ? early.hex() : null;
  }
}
