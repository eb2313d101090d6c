package io.fabricbeans.formats;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the description of a managed switch says, such as {@code MF0;core1:MCS8500/L04/U2}.
 *
 * @param system the name of the switch or of the whole director: {@code core1}
 * @param blade the number of a director's leaf blade, which has the outer ports; else 0
 * @param chip the chip's number on its blade; 1 if the description has none
 * @param slot all that follows the model: {@code /L04/U2}
 */
public record ManagedSwitch(String system, int blade, int chip, String slot) {
  private static final Pattern FORM =
      Pattern.compile("MF\\d+;([^:]+):[^/]*((?:/L(\\d{1,3}))?(?:/U(\\d{1,3}))?.*)", Pattern.DOTALL);

  /** Empty for any other description. */
  public static Optional<ManagedSwitch> of(String description) {
    Matcher form = FORM.matcher(description.strip());
    return form.matches()
        ? Optional.of(
            new ManagedSwitch(
                form.group(1),
                form.group(3) == null ? 0 : Integer.parseInt(form.group(3)),
                form.group(4) == null ? 1 : Integer.parseInt(form.group(4)),
                form.group(2)))
        : Optional.empty();
  }

  /**
   * Whether it is on a director's spine blade, such as {@code /S02/U1}, which has no outer ports.
   */
  public boolean onSpineBlade() {
    return slot.startsWith("/S");
  }

  /** What it is called for short, the best first: {@code leaf1}, or {@code core1/L04/U2}. */
  public Stream<String> shortNames() {
    return slot.equals("/U1") ? Stream.of(system, system + slot) : Stream.of(system + slot);
  }
}
