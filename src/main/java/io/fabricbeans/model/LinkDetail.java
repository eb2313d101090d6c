package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * What an Omni-Path port tells of its link beyond what an InfiniBand port does.
 *
 * @param quality from 1, bad, to 5, excellent; null without fresh counters, with which it comes
 * @param downReason why this port last took the link down; null if it never did, or gave none
 * @param peerDownReason the same, as the other end told this one
 */
public record LinkDetail(
    Width trainedWidth,
    Width xmitWidth,
    Width rcvWidth,
    @Nullable Integer quality,
    @Nullable String downReason,
    @Nullable String peerDownReason) {
  /** Whether the link has dropped lanes in either direction since it came up. */
  public boolean downgraded() {
    return xmitWidth.compareTo(trainedWidth) < 0 || rcvWidth.compareTo(trainedWidth) < 0;
  }
}
