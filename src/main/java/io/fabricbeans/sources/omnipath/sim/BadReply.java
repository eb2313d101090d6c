package io.fabricbeans.sources.omnipath.sim;

/** What a simulated front end can do in place of a proper reply. */
public enum BadReply {
  /** Sends half of the reply, then nothing. */
  STALL_MID_FRAME,
  /** Keeps the reply back, and sends it ahead of the next one, on whichever connection that is. */
  ANSWER_LATE,
  /** Announces a frame of nearly 4 GiB. */
  HUGE_LENGTH,
  /** Hangs up. */
  CLOSE,
  /** Answers as a web server would. */
  NOT_A_FRONT_END,
  /** Says that the service behind it is unavailable. */
  UNAVAILABLE,
  /** Sends a notice just ahead of the reply. */
  NOTICE_FIRST
}
