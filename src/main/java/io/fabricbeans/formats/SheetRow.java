package io.fabricbeans.formats;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Text;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One cable of an installer's sheet, in the sheet's own words. All of it is untrusted text on one
 * line, and what the sheet lacks is empty.
 *
 * @param row where it stands, such as "row 12"
 */
public record SheetRow(String row, End from, End to) {
  private static final Pattern NOTHING =
      Pattern.compile(
          "(?i)\\p{Pd}*|n/?[ac]|none|empty|free|spare|unused|reserved|not (used|connected)");

  /** The director in the worksheets of inner links that come with Omni-Path's blank workbook. */
  private static final String TEMPLATE = "ZzNAMEqQ";

  /** One end. {@code adapter} is only set by a sheet that has a column for it beside the port's. */
  public record End(String device, String adapter, String port, String rack, String height) {
    public End {
      device = Text.oneLine(device);
      adapter = Text.oneLine(adapter);
      port = Text.oneLine(port);
      rack = Text.oneLine(rack);
      height = Text.oneLine(height);
    }

    private boolean blank() {
      return Stream.of(device, adapter, port).allMatch(NOTHING.asMatchPredicate());
    }

    @Override
    public String toString() {
      return String.join(" ", device, adapter, port).replaceAll(" +", " ").strip();
    }
  }

  public SheetRow {
    row = Text.oneLine(row);
    requireNonNull(from);
    requireNonNull(to);
  }

  /** False for an empty row, and for one with a single end, which is an unused port. */
  boolean isCable() {
    return !from.blank() && !to.blank() && !from.device().startsWith(TEMPLATE);
  }
}
