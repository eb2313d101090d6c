package io.fabricbeans.sources.omnipath;

import org.jspecify.annotations.Nullable;

/** Names the codes with which a port says why it took its link down. */
final class LinkDownReasons {
  private LinkDownReasons() {}

  /** Null for no reason. */
  static @Nullable String name(int code) {
    return switch (code) {
      case 0 -> null;
      case 2 -> "bad packet length";
      case 3 -> "packet too long";
      case 4 -> "packet too short";
      case 5 -> "bad source LID";
      case 6 -> "bad destination LID";
      case 7 -> "bad L2 header";
      case 8 -> "bad service channel";
      case 10 -> "bad body or tail flit";
      case 12, 13, 22 -> "preemption error";
      case 14, 21 -> "bad virtual lane marker";
      case 17, 18, 19 -> "bad distance between flits";
      case 20 -> "bad credit acknowledgement";
      case 23 -> "bad control flit";
      case 24 -> "multicast limit exceeded";
      case 1, 9, 11, 15, 16, 25, 26, 27, 28, 29, 30, 31 -> "receive error";
      case 32 -> "excessive buffer overruns";
      case 33 -> "unknown";
      case 35 -> "reboot";
      case 36 -> "unknown, at the other end";
      case 39 -> "bounced by the fabric manager";
      case 40, 57 -> "speed outside policy";
      case 41, 58 -> "width outside policy";
      case 49 -> "disconnected";
      case 50 -> "no cable";
      case 51, 54 -> "not installed";
      case 52 -> "chassis configuration";
      case 56 -> "cable power outside policy";
      case 60 -> "switch management";
      case 61 -> "port disabled";
      case 63 -> "transient";
      default -> Integer.toString(code);
    };
  }
}
