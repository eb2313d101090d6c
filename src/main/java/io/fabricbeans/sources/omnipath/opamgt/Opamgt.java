package io.fabricbeans.sources.omnipath.opamgt;

import com.sun.jna.FunctionMapper;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The functions of libopamgt that we call; {@code omgtOpenPort} is {@code omgt_open_port}. None may
 * be called on one handle by two threads. Records come back packed, in the host's byte order.
 */
interface Opamgt extends Library {
  String FILE = "libopamgt.so.0";

  int SUCCESS = 0;
  int TIMEOUT = 11;
  int PROTECTION = 15;

  /** Passed by value. Only the number is ever set. */
  @Structure.FieldOrder({"number", "offset", "time"})
  final class ImageId extends Structure implements Structure.ByValue {
    public long number;
    public int offset;
    public int time;

    static ImageId of(long number) {
      ImageId id = new ImageId();
      id.number = number;
      return id;
    }
  }

  /** Throws {@link UnsatisfiedLinkError} if the library is not installed. */
  static Opamgt load() {
    FunctionMapper snakeCase =
        (library, method) ->
            method.getName().replaceAll("\\p{Upper}", "_$0").toLowerCase(Locale.ROOT);
    return Native.load(FILE, Opamgt.class, Map.of(Library.OPTION_FUNCTION_MAPPER, snakeCase));
  }

  int omgtOpenPort(PointerByReference handle, String device, byte port, @Nullable Pointer logs);

  void omgtClosePort(Pointer handle);

  String omgtStatusTotext(int status);

  /** The status of the last reply. It keeps its value when no reply comes. */
  short omgtGetSaMadStatus(Pointer handle);

  /** As {@link #omgtGetSaMadStatus}. */
  short omgtGetPaMadStatus(Pointer handle);

  int omgtSaGetNodeRecords(
      Pointer handle, byte[] selector, IntByReference count, PointerByReference records);

  int omgtSaGetPortinfoRecords(
      Pointer handle, byte[] selector, IntByReference count, PointerByReference records);

  int omgtSaGetSminfoRecords(
      Pointer handle, byte[] selector, IntByReference count, PointerByReference records);

  int omgtSaGetLinkRecords(
      Pointer handle, byte[] selector, IntByReference count, PointerByReference records);

  int omgtSaGetSwitchcostRecords(
      Pointer handle, byte[] selector, IntByReference count, PointerByReference records);

  int omgtSaGetCableinfoRecords(
      Pointer handle, byte[] selector, IntByReference count, PointerByReference records);

  void omgtSaFreeRecords(Pointer records);

  int omgtPaGetImageInfo(Pointer handle, ImageId image, byte[] info);

  int omgtPaFreezeImage(Pointer handle, ImageId image, byte[] frozen);

  int omgtPaRenewImage(Pointer handle, ImageId image);

  int omgtPaReleaseImage(Pointer handle, ImageId image);

  @SuppressWarnings("checkstyle:ParameterNumber")
  int omgtPaGetPortStats2(
      Pointer handle,
      ImageId image,
      int lid,
      byte port,
      @Nullable Pointer imageUsed,
      byte[] counters,
      @Nullable Pointer flags,
      int delta,
      int runningTotals);

  /** Exported, but in none of the public headers. */
  int paClientClrPortCounters(Pointer handle, ImageId image, int lid, byte port, int mask);

  int omgtSaRegisterTrap(Pointer handle, short number, @Nullable Pointer context);

  /** The notice is the caller's to {@code free}. */
  int omgtSaGetNoticeReport(
      Pointer handle,
      PointerByReference notice,
      LongByReference length,
      @Nullable Pointer context,
      int waitMillis);
}
