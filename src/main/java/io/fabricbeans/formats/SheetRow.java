package io.fabricbeans.formats;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Text;

/**
 * One cable of an installer's sheet, in the sheet's own words. All of it is untrusted text on one
 * line, and what the sheet lacks is empty.
 *
 * @param row where it stands, such as "row 12"
 */
public record SheetRow(String row, End from, End to) {
  /** One end. {@code adapter} is only set by a sheet that has a column for it beside the port's. */
  public record End(String device, String adapter, String port, String rack, String height) {
    public End {
      device = Text.oneLine(device);
      adapter = Text.oneLine(adapter);
      port = Text.oneLine(port);
      rack = Text.oneLine(rack);
      height = Text.oneLine(height);
    }

    boolean blank() {
      return device.isEmpty() && adapter.isEmpty() && port.isEmpty();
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
}
