package io.fabricbeans.infiniband.umad;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import io.fabricbeans.infiniband.mad.Gid;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.transport.Arrival;
import io.fabricbeans.infiniband.transport.MadAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Native memory for one {@code ib_user_mad_t}: the kernel's header, then a MAD. */
final class UmadBuffer implements AutoCloseable {
  private static final int STATUS = 4;
  private static final int QP = 20;
  private static final int Q_KEY = 24;
  private static final int LID = 28;
  private static final int SL = 30;
  private static final int GRH_PRESENT = 32;
  private static final int HOP_LIMIT = 34;
  private static final int GID = 36;

  /** Only the longer of the two headers has room for this. */
  private static final int P_KEY_INDEX = 56;

  private final int headerSize;
  private final Memory memory;
  private final ByteBuffer network;
  private final ByteBuffer host;

  UmadBuffer(int headerSize, int madCapacity) {
    this.headerSize = headerSize;
    this.memory = new Memory((long) headerSize + madCapacity);
    this.network = memory.getByteBuffer(0, memory.size()).order(ByteOrder.BIG_ENDIAN);
    this.host = network.duplicate().order(ByteOrder.nativeOrder());
  }

  Pointer pointer() {
    return memory;
  }

  int madCapacity() {
    return network.capacity() - headerSize;
  }

  void write(Mad mad, MadAddress to) {
    // Whatever the last MAD left here, such as its GRH flag, must not go out with this one.
    for (int at = 0; at < headerSize; at += Long.BYTES) {
      network.putLong(at, 0);
    }
    network.putInt(QP, to.qp()).putInt(Q_KEY, to.qKey());
    network.putShort(LID, (short) to.lid()).put(SL, (byte) to.sl());
    if (headerSize > P_KEY_INDEX) {
      host.putShort(P_KEY_INDEX, (short) to.pKeyIndex());
    }
    Gid gid = to.gid();
    if (gid != null) {
      network.put(GRH_PRESENT, (byte) 1).put(HOP_LIMIT, (byte) 0xFF);
      network.putLong(GID, gid.prefix()).putLong(GID + Long.BYTES, gid.guid());
    }
    network.put(headerSize, mad.bytes());
  }

  /** Copies what was received into {@code mad}. */
  Arrival read(Mad mad, int length) {
    network.get(headerSize, mad.bytes());
    mad.cutTo(length);
    if (length > Mad.SIZE) {
      mad.continuedIn(memory.getByteArray(headerSize, length));
    }
    return host.getInt(STATUS) != 0
        ? new Arrival.Expired(mad)
        : new Arrival.Received(mad, sender());
  }

  /** The kernel does not pass on the Q_Key that a packet came with. */
  private MadAddress sender() {
    int qp = network.getInt(QP);
    return new MadAddress(
        Short.toUnsignedInt(network.getShort(LID)),
        qp,
        qp == 0 ? 0 : MadAddress.GENERAL_Q_KEY,
        network.get(SL),
        headerSize > P_KEY_INDEX ? Short.toUnsignedInt(host.getShort(P_KEY_INDEX)) : 0,
        network.get(GRH_PRESENT) == 0
            ? null
            : new Gid(network.getLong(GID), network.getLong(GID + Long.BYTES)));
  }

  @Override
  public void close() {
    memory.close();
  }
}
