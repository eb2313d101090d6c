package io.fabricbeans.model;

import java.util.function.Consumer;
import java.util.function.Supplier;

/** A source of traps from outside the fabric, such as a subnet manager's log. */
public interface NoticeFeed {
  /**
   * Starts to deliver the traps of one fabric, until the feed's owner closes it.
   *
   * @param management that fabric's managers as of now, from which the feed tells whether it speaks
   *     for the master
   * @param sink does not block
   */
  NoticeSource attach(Supplier<Management> management, Consumer<Notice> sink);
}
