package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.MulticastMemberRecord;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.IpoibGroup;
import io.fabricbeans.model.PortSettings;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Asks the subnet administrator for IPoIB's broadcast groups. It tells only of the partitions that
 * our own port is in.
 */
final class IpoibReader {
  /** By their codes, from 2 on. */
  private static final double[] GBPS = {
    2.5, 10, 30, 5, 20, 40, 60, 80, 120, 14, 56, 112, 168, 25, 100, 200, 300, 28, 50, 400, 600, 800,
    1200
  };

  private static final int FIRST_RATE_CODE = 2;

  private final LocalEnd local;
  private final Map<Integer, IpoibGroup> groups = new TreeMap<>();
  private boolean answered;

  IpoibReader(LocalEnd local) {
    this.local = local;
  }

  /** A group that goes unanswered stays as it was known. The next discovery asks again. */
  void read() throws FabricException {
    List<Integer> partitions = local.partitions();
    groups.keySet().retainAll(partitions);
    for (int partition : partitions) {
      local.submit(
          local
              .administrator()
              .query(
                  MulticastMemberRecord.ATTRIBUTE,
                  MulticastMemberRecord.MATCH_GROUP,
                  MulticastMemberRecord.ipoibBroadcast(partition)::writeTo)
              .retriedIf(false)
              .then(record -> note(partition, groupOf(partition, record)))
              .otherwise(
                  failure -> {
                    if (failure == Failure.REFUSED) {
                      note(partition, null);
                    }
                  }));
    }
    local.run();
  }

  private void note(int partition, @Nullable IpoibGroup group) {
    answered = true;
    groups.compute(partition, (key, before) -> group);
  }

  /** Null until there has been an answer. */
  @Nullable List<IpoibGroup> groups() {
    return answered ? List.copyOf(groups.values()) : null;
  }

  private static @Nullable IpoibGroup groupOf(int partition, Block record) {
    Integer mtu = PortSettings.mtuOf(record.get(MulticastMemberRecord.MTU));
    int rate = record.get(MulticastMemberRecord.RATE) - FIRST_RATE_CODE;
    return mtu == null || rate < 0 || rate >= GBPS.length
        ? null
        : new IpoibGroup(partition, mtu, GBPS[rate]);
  }
}
