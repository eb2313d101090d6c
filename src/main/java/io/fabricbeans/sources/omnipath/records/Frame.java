package io.fabricbeans.sources.omnipath.records;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;

/** What travels to and from a front end: two headers and one MAD, however long its table. */
public final class Frame {
  public static final int SUBNET_ADMINISTRATION = 0x03;
  public static final int PERFORMANCE_ADMINISTRATION = 0x32;

  public static final int GET = 0x01;
  public static final int SET = 0x02;
  public static final int REPORT = 0x06;
  public static final int GET_TABLE = 0x12;

  /** In a component mask: the LID with which each record starts. */
  public static final long BY_LID = 1;

  /** How much of a frame tells its length. */
  private static final int PREFIX_SIZE = 8;

  /** Room for 300,000 ports, or the costs between 5,000 switches. */
  private static final int LONGEST = 128 << 20;

  private static final int MAGIC_NUMBER = 0x31E0CC01;
  private static final int OMNI_PATH_VERSION = 0x80;
  private static final int RESPONSE_BIT = 0x80;
  private static final int VENDOR_OUI = 0x00066A;
  private static final int MAD = 24;
  private static final int PAYLOAD = MAD + 56;

  private static final StructField MAGIC = StructField.at(0, 4);
  private static final StructField LENGTH = StructField.at(4, 4);
  private static final StructField HEADER_VERSION = StructField.at(8, 4);
  private static final StructField MAD_LENGTH = StructField.at(12, 4);
  private static final StructField BASE_VERSION = StructField.at(MAD, 1);
  private static final StructField SERVICE = StructField.at(MAD + 1, 1);
  private static final StructField CLASS_VERSION = StructField.at(MAD + 2, 1);
  private static final StructField METHOD = StructField.at(MAD + 3, 1);
  private static final StructField STATUS = StructField.at(MAD + 4, 2);
  private static final StructField TRANSACTION = StructField.at(MAD + 8, 8);
  private static final StructField ATTRIBUTE = StructField.at(MAD + 16, 2);
  private static final StructField OUI = StructField.at(MAD + 36, 4).bits(0, 23);
  private static final StructField STRIDE_WORDS = StructField.at(MAD + 44, 2);
  private static final StructField COMPONENT_MASK = StructField.at(MAD + 48, 8);

  private final Struct bytes;

  private Frame(Struct bytes) {
    this.bytes = bytes;
  }

  public static Frame of(int service, int method, int attribute, long transaction, Struct payload) {
    int length = PAYLOAD + payload.size();
    return new Frame(
        Struct.ofSize(length)
            .set(MAGIC, MAGIC_NUMBER)
            .set(LENGTH, length)
            .set(HEADER_VERSION, OMNI_PATH_VERSION)
            .set(MAD_LENGTH, length - MAD)
            .set(BASE_VERSION, OMNI_PATH_VERSION)
            .set(SERVICE, service)
            .set(CLASS_VERSION, OMNI_PATH_VERSION)
            .set(METHOD, method)
            .set(TRANSACTION, transaction)
            .set(ATTRIBUTE, attribute)
            .set(OUI, service == PERFORMANCE_ADMINISTRATION ? VENDOR_OUI : 0)
            .put(PAYLOAD, payload.toBytes()));
  }

  /**
   * Takes the next frame from a stream, in memory that grows only with what really arrives.
   *
   * @throws ProtocolException if the bytes are no frame
   */
  public static Frame read(InputStream in) throws IOException {
    byte[] start = exactly(in, PREFIX_SIZE);
    Struct prefix = new Struct(start, ByteOrder.BIG_ENDIAN);
    if (prefix.get(MAGIC) != MAGIC_NUMBER) {
      throw new ProtocolException(
          "it sent 0x" + HexFormat.of().formatHex(start) + ", which starts no frame");
    }
    long length = prefix.getLong(LENGTH);
    if (length < PAYLOAD || length > LONGEST) {
      throw new ProtocolException(
          "it announced a frame of " + length + " bytes, outside " + PAYLOAD + " to " + LONGEST);
    }
    byte[] rest = exactly(in, (int) length - PREFIX_SIZE);
    Struct frame = Struct.ofSize((int) length).put(0, start).put(PREFIX_SIZE, rest);
    // The vendor's client sends some spare bytes after the MAD.
    long end = MAD + frame.getLong(MAD_LENGTH);
    if (end < PAYLOAD || end > length) {
      throw new ProtocolException("it sent a frame whose two lengths disagree");
    }
    return new Frame(frame.part(0, (int) end));
  }

  public int service() {
    return bytes.get(SERVICE);
  }

  public int method() {
    return bytes.get(METHOD);
  }

  public int attribute() {
    return bytes.get(ATTRIBUTE);
  }

  public int status() {
    return bytes.get(STATUS);
  }

  /** Which fields of the payload a query selects by. */
  public long componentMask() {
    return bytes.getLong(COMPONENT_MASK);
  }

  /** Makes this query select by those fields. */
  public Frame selecting(long componentMask) {
    bytes.set(COMPONENT_MASK, componentMask);
    return this;
  }

  public Struct payload() {
    return bytes.part(PAYLOAD, bytes.size() - PAYLOAD);
  }

  public boolean isNotice() {
    return method() == REPORT && attribute() == NoticeRecord.ATTRIBUTE;
  }

  public boolean answers(Frame request) {
    return (method() & RESPONSE_BIT) != 0
        && bytes.getLong(TRANSACTION) == request.bytes.getLong(TRANSACTION)
        && service() == request.service()
        && attribute() == request.attribute();
  }

  /** The records of a reply, each of which must hold at least {@code size} bytes. */
  public List<Struct> records(int size) throws ProtocolException {
    Struct payload = payload();
    if (payload.size() == 0) {
      return List.of();
    }
    int words = bytes.get(STRIDE_WORDS);
    int stride = words == 0 ? payload.size() : words * Long.BYTES;
    int last = payload.size() % stride;
    if (stride < size || (last != 0 && last < size)) {
      throw new ProtocolException("it sent a record of less than " + size + " bytes");
    }
    return payload.split(stride, size);
  }

  /** The reply to this request. The records are all of one size. */
  public Frame reply(List<Struct> records) {
    int words = records.isEmpty() ? 0 : (records.get(0).size() + Long.BYTES - 1) / Long.BYTES;
    Struct payload = Struct.ofSize(records.size() * words * Long.BYTES);
    for (int index = 0; index < records.size(); index++) {
      payload.put(index * words * Long.BYTES, records.get(index).toBytes());
    }
    boolean table = method() == GET_TABLE;
    Frame reply =
        of(
            service(),
            RESPONSE_BIT | (table ? GET_TABLE : GET),
            attribute(),
            bytes.getLong(TRANSACTION),
            payload);
    reply.bytes.set(STRIDE_WORDS, table ? words : 0);
    return reply;
  }

  public Frame refusal(int status) {
    Frame reply = reply(List.of());
    reply.bytes.set(STATUS, status);
    return reply;
  }

  public byte[] toBytes() {
    return bytes.toBytes();
  }

  private static byte[] exactly(InputStream in, int count) throws IOException {
    byte[] read = in.readNBytes(count);
    if (read.length < count) {
      throw new EOFException("it closed the connection");
    }
    return read;
  }
}
