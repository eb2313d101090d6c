package io.fabricbeans.sources.omnipath.sim;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Width;
import io.fabricbeans.sources.omnipath.records.CountersRecord;
import io.fabricbeans.sources.omnipath.records.Struct;
import io.fabricbeans.sources.omnipath.records.StructField;

/** The changing state of one simulated port, guarded by its fabric's lock. */
final class PortCondition {
  boolean plugged = true;
  boolean silent;
  int quality = 5;
  Width trained = Width.X4;
  Width xmit = Width.X4;
  Width rcv = Width.X4;
  int downReason;
  int peerDownReason;

  /** The hardware's counters, in a {@link CountersRecord}. */
  final Struct counters = Struct.ofSize(CountersRecord.SIZE);

  void train(Width width) {
    trained = width;
    narrow(width, width);
  }

  void narrow(Width newXmit, Width newRcv) {
    xmit = newXmit;
    rcv = newRcv;
  }

  void goDown(int reason, int peerReason) {
    plugged = false;
    noteDown(reason, peerReason);
  }

  void noteDown(int reason, int peerReason) {
    downReason = reason;
    peerDownReason = peerReason;
    count(Counter.LINK_DOWNED, 1);
  }

  void count(Counter counter, long amount) {
    StructField field = CountersRecord.field(counter);
    long value = counters.getLong(field);
    boolean fits = Long.compareUnsigned(amount, field.maximum() - value) <= 0;
    counters.set(field, fits ? value + amount : field.maximum());
  }
}
