package io.fabricbeans.infiniband.umad;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The structures of umad.h that describe devices. JNA needs them and their fields public. */
final class UmadStructs {
  private UmadStructs() {}

  static String text(byte[] terminated) {
    return Native.toString(terminated, StandardCharsets.UTF_8);
  }

  /** The value of a field that the library keeps in network byte order. */
  static long bigEndian(byte[] field) {
    return new BigInteger(1, field).longValue();
  }

  /** The same, for a field that has to be declared a long for its alignment. */
  static long bigEndian(long field) {
    return ByteBuffer.allocate(Long.BYTES).putLong(field).order(ByteOrder.nativeOrder()).getLong(0);
  }

  /** {@code umad_ca_t}. */
  @Structure.FieldOrder({
    "name",
    "nodeType",
    "portCount",
    "firmware",
    "type",
    "revision",
    "nodeGuid",
    "systemGuid",
    "ports"
  })
  public static final class Ca extends Structure {
    public byte[] name = new byte[Libibumad.NAME_SIZE];
    public int nodeType;
    public int portCount;
    public byte[] firmware = new byte[20];
    public byte[] type = new byte[40];
    public byte[] revision = new byte[20];
    public long nodeGuid;
    public long systemGuid;
    public @Nullable Pointer[] ports = new Pointer[10];
  }

  /** {@code umad_port_t}. */
  @Structure.FieldOrder({
    "device",
    "number",
    "lid",
    "lmc",
    "smLid",
    "smSl",
    "state",
    "physicalState",
    "rate",
    "capabilityMask",
    "subnetPrefix",
    "portGuid",
    "pKeyCount",
    "pKeys",
    "linkLayer"
  })
  public static final class CaPort extends Structure {
    public byte[] device = new byte[Libibumad.NAME_SIZE];
    public int number;
    public int lid;
    public int lmc;
    public int smLid;
    public int smSl;
    public int state;
    public int physicalState;
    public int rate;
    public byte[] capabilityMask = new byte[Integer.BYTES];
    public long subnetPrefix;
    public long portGuid;
    public int pKeyCount;
    public @Nullable Pointer pKeys;
    public byte[] linkLayer = new byte[Libibumad.NAME_SIZE];

    CaPort(Pointer memory) {
      super(memory);
      read();
    }
  }
}
