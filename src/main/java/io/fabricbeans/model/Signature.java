package io.fabricbeans.model;

/**
 * Who did something, in the form in which audit records and silences store it: {@code alice (JMX
 * from 192.0.2.7)}. A user's name has no spaces, so the form is never ambiguous.
 */
public final class Signature {
  private static final String ORIGIN = " (";

  private Signature() {}

  public static String of(String user, String origin) {
    return user + ORIGIN + origin + ")";
  }

  /** Whether two are of one user, wherever that user called from. */
  public static boolean sameUser(String one, String other) {
    return user(one).equals(user(other));
  }

  private static String user(String signature) {
    int end = signature.indexOf(ORIGIN);
    return end < 0 ? signature : signature.substring(0, end);
  }
}
