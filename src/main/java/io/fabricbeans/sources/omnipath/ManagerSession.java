package io.fabricbeans.sources.omnipath;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.sources.omnipath.records.MadStatus;
import io.fabricbeans.sources.omnipath.records.ManagerTable;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A conversation with a fabric manager, by one thread at a time. After a {@link FabricException} it
 * is of no more use. An image is named by its number.
 */
public interface ManagerSession extends AutoCloseable {
  /** The way in, as messages name it. */
  String label();

  /** The GUID of the port that we look through, or null from outside the fabric. */
  @Nullable Guid localPort();

  List<Struct> table(ManagerTable table) throws FabricException, DeclinedException;

  /** The records of one LID in {@link ManagerTable#NODES} or {@link ManagerTable#CABLES}. */
  default List<Struct> table(ManagerTable table, int lid)
      throws FabricException, DeclinedException {
    throw new DeclinedException(MadStatus.UNSUPPORTED);
  }

  /** An {@link ImageRecord}. */
  Struct image(long image) throws FabricException, DeclinedException;

  /** Keeps the newest image from being overwritten for a minute, and gives its number. */
  long freeze() throws FabricException, DeclinedException;

  void renew(long image) throws FabricException, DeclinedException;

  void release(long image) throws FabricException, DeclinedException;

  /** A {@link CountersRecord}, with the values that the hardware held. */
  Struct counters(long image, int lid, int port) throws FabricException, DeclinedException;

  /** Clears the manager's running totals. Neither the hardware nor the images change. */
  void clear(int lid, int port, int mask) throws FabricException, DeclinedException;

  /** As {@link FabricSource#subscribe}. */
  NoticeSource subscribe(Consumer<Notice> sink);

  /** Any thread may ask. */
  MadStatistics statistics();

  @Override
  void close();
}
