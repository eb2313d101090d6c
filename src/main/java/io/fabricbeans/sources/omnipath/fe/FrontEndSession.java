package io.fabricbeans.sources.omnipath.fe;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.sources.omnipath.DeclinedException;
import io.fabricbeans.sources.omnipath.ManagerSession;
import io.fabricbeans.sources.omnipath.records.CountersRecord;
import io.fabricbeans.sources.omnipath.records.Frame;
import io.fabricbeans.sources.omnipath.records.ImageRecord;
import io.fabricbeans.sources.omnipath.records.MadStatus;
import io.fabricbeans.sources.omnipath.records.ManagerTable;
import io.fabricbeans.sources.omnipath.records.OpaNodeRecord;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.net.ProtocolException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts each question to the fabric manager as one frame. */
final class FrontEndSession implements ManagerSession {
  private final FrontEndConnection channel;

  FrontEndSession(FrontEndConnection channel) {
    this.channel = channel;
  }

  @Override
  public String label() {
    return channel.label();
  }

  @Override
  public @Nullable Guid localPort() {
    return null;
  }

  @Override
  public List<Struct> table(ManagerTable table) throws FabricException, DeclinedException {
    return select(table, table.query(), 0);
  }

  @Override
  public List<Struct> table(ManagerTable table, int lid) throws FabricException, DeclinedException {
    return select(table, table.query().set(OpaNodeRecord.LID, lid), Frame.BY_LID);
  }

  private List<Struct> select(ManagerTable table, Struct query, long by)
      throws FabricException, DeclinedException {
    Frame reply =
        channel.ask(
            Frame.SUBNET_ADMINISTRATION,
            Frame.GET_TABLE,
            table.attribute(),
            query,
            by | table.componentMask());
    return records(accepted(reply), table.recordSize());
  }

  @Override
  public Struct image(long image) throws FabricException, DeclinedException {
    return one(
        Frame.GET_TABLE,
        ImageRecord.ATTRIBUTE,
        Struct.ofSize(ImageRecord.SIZE).set(ImageRecord.NUMBER, image));
  }

  @Override
  public long freeze() throws FabricException, DeclinedException {
    return one(Frame.SET, ImageRecord.FREEZE, id(ImageRecord.LIVE)).getLong(ImageRecord.NUMBER);
  }

  @Override
  public void renew(long image) throws FabricException, DeclinedException {
    order(ImageRecord.RENEW, id(image));
  }

  @Override
  public void release(long image) throws FabricException, DeclinedException {
    order(ImageRecord.RELEASE, id(image));
  }

  @Override
  public Struct counters(long image, int lid, int port) throws FabricException, DeclinedException {
    return one(
        Frame.GET,
        CountersRecord.ATTRIBUTE,
        port(CountersRecord.SIZE, lid, port).set(CountersRecord.IMAGE, image));
  }

  @Override
  public void clear(int lid, int port, int mask) throws FabricException, DeclinedException {
    order(
        CountersRecord.CLEAR,
        port(CountersRecord.CLEAR_SIZE, lid, port).set(CountersRecord.CLEAR_MASK, mask));
  }

  @Override
  public NoticeSource subscribe(Consumer<Notice> sink) {
    return Hints.from(channel, sink);
  }

  @Override
  public MadStatistics statistics() {
    return channel.statistics();
  }

  @Override
  public void close() {
    channel.close();
  }

  private void order(int attribute, Struct request) throws FabricException, DeclinedException {
    ask(Frame.PERFORMANCE_ADMINISTRATION, Frame.SET, attribute, request);
  }

  /** The performance administrator answers with a record of the kind that it was sent. */
  private Struct one(int method, int attribute, Struct request)
      throws FabricException, DeclinedException {
    List<Struct> records =
        records(ask(Frame.PERFORMANCE_ADMINISTRATION, method, attribute, request), request.size());
    if (records.isEmpty()) {
      throw new DeclinedException(MadStatus.NO_RECORDS);
    }
    return records.get(0);
  }

  private Frame ask(int service, int method, int attribute, Struct request)
      throws FabricException, DeclinedException {
    return accepted(channel.ask(service, method, attribute, request));
  }

  private static Frame accepted(Frame reply) throws DeclinedException {
    if (reply.status() != 0) {
      throw new DeclinedException(reply.status());
    }
    return reply;
  }

  private List<Struct> records(Frame reply, int size) throws FabricException {
    try {
      return reply.records(size);
    } catch (ProtocolException e) {
      throw channel.fail(e);
    }
  }

  private static Struct id(long image) {
    return Struct.ofSize(ImageRecord.ID_SIZE).set(ImageRecord.NUMBER, image);
  }

  private static Struct port(int size, int lid, int port) {
    return Struct.ofSize(size).set(CountersRecord.LID, lid).set(CountersRecord.PORT, port);
  }
}
