package io.fabricbeans.state;

import io.fabricbeans.model.FabricEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * One fabric's events in memory: the latest, so that reading them and numbering the next never
 * depend on the disk, and all that are not written yet. Any thread may call.
 */
final class EventJournal {
  private final KeptEvents ordinary = new KeptEvents();
  private final NavigableMap<Long, FabricEvent> audit = new TreeMap<>();
  private long last = Long.MIN_VALUE;

  /** An event whose number is taken gets the next free one, and so replaces nothing. */
  synchronized void add(FabricEvent given) {
    last = Math.max(last + 1, given.sequence());
    FabricEvent event = last == given.sequence() ? given : renumbered(given, last);
    if (event.who() == null) {
      ordinary.add(event);
    } else {
      audit.put(last, event);
      if (audit.size() > EventRows.MOST_AUDITED) {
        audit.pollFirstEntry();
      }
    }
  }

  /** The events after a sequence number, oldest first. */
  synchronized List<FabricEvent> after(long sequence) {
    List<FabricEvent> events = new ArrayList<>(ordinary.latest(KeptEvents.MOST, sequence));
    events.addAll(audit.tailMap(sequence, false).values());
    events.sort(Comparator.comparingLong(FabricEvent::sequence));
    return events;
  }

  /** Whether the disk may have audit records after this sequence number that are not here. */
  synchronized boolean lacksAuditAfter(long sequence) {
    return audit.size() >= KeptEvents.MOST && audit.firstKey() > sequence;
  }

  /** The audit records after a sequence number, oldest first. */
  synchronized List<FabricEvent> auditAfter(long sequence) {
    return List.copyOf(audit.tailMap(sequence, false).values());
  }

  /** Lets go of old audit records up to this one, which the disk has. */
  synchronized void written(long sequence) {
    while (audit.size() > KeptEvents.MOST && audit.firstKey() <= sequence) {
      audit.pollFirstEntry();
    }
  }

  private static FabricEvent renumbered(FabricEvent event, long sequence) {
    return new FabricEvent(
        sequence,
        event.time(),
        event.type(),
        event.message(),
        event.node(),
        event.port(),
        event.who(),
        event.routine(),
        event.about());
  }
}
