package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * How a link corrects its errors.
 *
 * @param code such as {@code RS(544,514)}
 * @param retransmits whether the physical layer sends again what the code cannot repair (PLR); null
 *     if the port does not tell
 */
public record FecMode(String code, @Nullable Boolean retransmits) {
  public static final String NONE = "None";
  public static final String RS_271 = "RS(271,257)";
  public static final String RS_544 = "RS(544,514)";

  public String label() {
    return Boolean.TRUE.equals(retransmits) ? code + " with PLR" : code;
  }
}
