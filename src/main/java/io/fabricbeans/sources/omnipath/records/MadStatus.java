package io.fabricbeans.sources.omnipath.records;

import java.util.HexFormat;

/** What the fabric manager says in place of an answer. */
public final class MadStatus {
  public static final int BUSY = 0x0001;
  public static final int UNSUPPORTED = 0x000C;
  public static final int SA_UNAVAILABLE = 0x0100;
  public static final int NO_RECORDS = 0x0300;
  public static final int PA_UNAVAILABLE = 0x0A00;
  public static final int NO_PORT = 0x0C00;
  public static final int BAD_PARAMETER = 0x0E00;
  public static final int NO_IMAGE = 0x0F00;
  public static final int PORT_SKIPPED = 0x1000;
  public static final int PORT_SILENT = 0x1100;

  private MadStatus() {}

  /** Whether it says nothing about other ports. */
  public static boolean ofOnePort(int status) {
    return status == NO_PORT || status == PORT_SKIPPED || status == PORT_SILENT;
  }

  public static String describe(int status) {
    return switch (status) {
      case BUSY -> "it is busy";
      case UNSUPPORTED -> "it does not know the request";
      case SA_UNAVAILABLE, PA_UNAVAILABLE -> "the service is unavailable";
      case NO_RECORDS -> "it has no such record";
      case 0x0400 -> "the answer would be too long";
      case NO_PORT -> "it does not know the port";
      case 0x0200, BAD_PARAMETER -> "it takes the request for invalid";
      case NO_IMAGE -> "it has no image to spare";
      case PORT_SKIPPED -> "it does not read the port";
      case PORT_SILENT -> "the port did not answer it";
      default -> "status 0x" + HexFormat.of().toHexDigits((short) status);
    };
  }
}
