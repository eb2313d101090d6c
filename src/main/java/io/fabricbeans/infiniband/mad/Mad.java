package io.fabricbeans.infiniband.mad;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One management datagram. It is mutable, so that a sender can use one for every request. */
public final class Mad {
  public static final int SIZE = 256;
  public static final int HEADER_SIZE = 24;

  public static final Field BASE_VERSION = Field.bytes(0, 1);
  public static final Field CLASS = Field.bytes(1, 1);
  public static final Field CLASS_VERSION = Field.bytes(2, 1);
  public static final Field METHOD = Field.bytes(3, 1);

  /** Set in a directed-route reply; in other classes, the top bit of the status. */
  public static final Field DIRECTION = new Field(32, 1);

  public static final Field STATUS = new Field(33, 15);
  public static final Field TRANSACTION_ID = Field.bytes(8, 8);

  /** The half of a request's transaction ID that the kernel leaves alone. */
  public static final Field TRANSACTION_ID_LOW = Field.bytes(12, 4);

  public static final Field ATTRIBUTE_ID = Field.bytes(16, 2);
  public static final Field MODIFIER = Field.bytes(20, 4);

  /** In SMPs only. */
  public static final Field M_KEY = Field.bytes(24, 8);

  /** In subnet administration only: the fields of the record that must match. */
  public static final Field COMPONENT_MASK = Field.bytes(48, 8);

  /** In subnet administration only: from one record of a table to the next, in units of 8 bytes. */
  public static final Field RECORD_STRIDE = Field.bytes(44, 2);

  public static final int GET = 0x01;
  public static final int SET = 0x02;
  public static final int REPORT = 0x06;
  public static final int GET_TABLE = 0x12;
  public static final int GET_TABLE_RESPONSE = 0x92;
  public static final int GET_RESPONSE = 0x81;
  public static final int REPORT_RESPONSE = 0x86;

  public static final int STATUS_BUSY = 0x0001;
  public static final int STATUS_REDIRECT = 0x0002;
  public static final int STATUS_UNSUPPORTED = 0x000C;
  public static final int STATUS_INVALID_VALUE = 0x001C;
  public static final int STATUS_NO_RECORDS = 0x0300;

  private final byte[] bytes = new byte[SIZE];
  private int length = SIZE;
  private byte @Nullable [] whole;

  /** Wipes this MAD and writes a header with no transaction ID. */
  public Mad begin(MadClass madClass, int method, Attribute attribute, int modifier) {
    Arrays.fill(bytes, (byte) 0);
    cutTo(SIZE);
    return set(BASE_VERSION, 1)
        .set(CLASS, madClass.code())
        .set(CLASS_VERSION, madClass.version())
        .set(METHOD, method)
        .set(ATTRIBUTE_ID, attribute.id())
        .set(MODIFIER, modifier);
  }

  /** A copy of this request or Report, turned into its response. */
  public Mad response(int status) {
    Mad response = copy().set(STATUS, status);
    response.set(
        METHOD,
        get(METHOD) == REPORT
            ? REPORT_RESPONSE
            : get(METHOD) == GET_TABLE ? GET_TABLE_RESPONSE : GET_RESPONSE);
    return response.set(DIRECTION, madClass() == MadClass.DIRECTED_ROUTE ? 1 : 0);
  }

  public Mad copy() {
    Mad copy = new Mad();
    System.arraycopy(bytes, 0, copy.bytes, 0, SIZE);
    copy.length = length;
    copy.whole = whole;
    return copy;
  }

  /** The {@link #SIZE} bytes themselves, for a transport to send or fill. */
  public byte[] bytes() {
    return bytes;
  }

  /** How many bytes arrived. */
  public int length() {
    return length;
  }

  /** Notes that only so many bytes arrived, and zeroes the rest. */
  public Mad cutTo(int arrived) {
    length = Math.min(arrived, SIZE);
    whole = null;
    Arrays.fill(bytes, length, SIZE, (byte) 0);
    return this;
  }

  /** Notes that this MAD begins a longer message, which the kernel has put together. */
  public Mad continuedIn(byte[] message) {
    whole = message;
    return this;
  }

  /** The records of a table of the subnet administrator's; null if it has been cut short. */
  public @Nullable List<Block> records(Attribute attribute) {
    byte[] message = whole != null ? whole : Arrays.copyOf(bytes, length);
    int start = MadClass.SUBNET_ADMINISTRATION.dataOffset();
    int size = message.length - start;
    int stride = get(RECORD_STRIDE) * Long.BYTES;
    if (size == 0 || (size > 0 && stride == 0)) {
      return List.of();
    }
    // A field may be read with the bytes that follow it.
    byte[] padded = Arrays.copyOf(message, message.length + Long.BYTES);
    return size < 0 || stride < attribute.size() || size % stride != 0
        ? null
        : IntStream.range(0, size / stride)
            .mapToObj(n -> new Block(padded, start + n * stride))
            .toList();
  }

  /** Makes this a table of these records. */
  public Mad withRecords(Attribute attribute, List<Block> records) {
    int start = MadClass.SUBNET_ADMINISTRATION.dataOffset();
    int stride = (attribute.size() + Long.BYTES - 1) / Long.BYTES;
    byte[] message = new byte[start + records.size() * stride * Long.BYTES];
    for (int n = 0; n < records.size(); n++) {
      new Block(message, start + n * stride * Long.BYTES).fill(records.get(n), attribute.size());
    }
    System.arraycopy(message, start, bytes, start, Math.min(message.length, SIZE) - start);
    return set(RECORD_STRIDE, stride).continuedIn(message);
  }

  /** The value of a header field of up to 32 bits. */
  public int get(Field field) {
    return (int) field.read(bytes, 0);
  }

  public long getLong(Field field) {
    return field.read(bytes, 0);
  }

  public Mad set(Field field, long value) {
    field.write(bytes, 0, value);
    return this;
  }

  /** The class, or null if it is none of ours. */
  public @Nullable MadClass madClass() {
    return MadClass.of(get(CLASS));
  }

  public boolean carries(Attribute attribute) {
    return get(ATTRIBUTE_ID) == attribute.id();
  }

  /** The attribute, wherever this MAD's class keeps it. */
  public Block data() {
    MadClass madClass = madClass();
    return new Block(bytes, madClass == null ? HEADER_SIZE : madClass.dataOffset());
  }
}
