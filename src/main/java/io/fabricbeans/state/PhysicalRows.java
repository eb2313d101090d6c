package io.fabricbeans.state;

import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.physical.DeviceTrial;
import io.fabricbeans.snapshot.physical.KnownCable;
import io.fabricbeans.snapshot.physical.KnownDevice;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The tables {@code device}, {@code port_cable} and {@code device_trial}. */
final class PhysicalRows {
  private static final String DEVICES = "device";
  private static final String CABLES = "port_cable";
  private static final String TRIALS = "device_trial";
  private static final CableIdentity UNTOLD = new CableIdentity(null, null, null, null, null);

  private PhysicalRows() {}

  static PhysicalTable read(Sql sql, String fabric) throws SQLException {
    Map<Guid, KnownDevice> devices = new HashMap<>();
    sql.each(
        DEVICES,
        fabric,
        row ->
            devices.put(
                row.guid("guid"),
                new KnownDevice(
                    row.optionalText("firmware"),
                    row.optionalText("psid"),
                    row.optionalText("serial"),
                    row.optionalText("part"),
                    row.integer("good_supplies"))));
    Map<PortId, KnownCable> cables = new HashMap<>();
    sql.each(
        CABLES,
        fabric,
        row -> {
          CableIdentity cable =
              new CableIdentity(
                  row.optionalText("vendor"),
                  row.optionalText("part"),
                  row.optionalText("serial"),
                  row.optionalText("type"),
                  row.optional("meters", Double::valueOf));
          cables.put(
              row.port(),
              new KnownCable(cable.equals(UNTOLD) ? null : cable, row.flag("inherits_errors")));
        });
    Map<ModelAndFirmware, DeviceTrial> trials = new HashMap<>();
    sql.each(
        TRIALS,
        fabric,
        row ->
            trials.put(
                new ModelAndFirmware(
                    row.integer("vendor_id"), row.integer("device_id"), row.text("firmware")),
                new DeviceTrial(
                    row.guid("guid"),
                    row.time("begun_at"),
                    DeviceTrial.Outcome.valueOf(row.text("outcome")))));
    return PhysicalTable.restored(devices, cables).withTrials(trials);
  }

  static void write(Sql sql, String fabric, PhysicalTable before, PhysicalTable now)
      throws SQLException {
    if (!now.trials().equals(before.trials())) {
      writeTrials(sql, fabric, now.trials());
    }
    PhysicalTable.Changes changes = now.changesSince(before);
    for (Map.Entry<Guid, KnownDevice> each : changes.devices().entrySet()) {
      KnownDevice device = each.getValue();
      if (device.equals(KnownDevice.NONE)) {
        sql.update("DELETE FROM device WHERE fabric = ? AND guid = ?", fabric, each.getKey());
      } else {
        sql.put(
            DEVICES,
            fabric,
            each.getKey(),
            device.firmwareVersion(),
            device.psid(),
            device.serialNumber(),
            device.partNumber(),
            device.goodSupplies());
      }
    }
    for (Map.Entry<PortId, KnownCable> each : changes.cables().entrySet()) {
      PortId port = each.getKey();
      CableIdentity cable = Objects.requireNonNullElse(each.getValue().identity(), UNTOLD);
      if (each.getValue().equals(KnownCable.NONE)) {
        sql.remove(CABLES, fabric, port);
      } else {
        sql.put(
            CABLES,
            fabric,
            port.node(),
            port.number(),
            cable.vendor(),
            cable.partNumber(),
            cable.serialNumber(),
            cable.type(),
            cable.lengthMeters(),
            each.getValue().inheritsErrors());
      }
    }
  }

  private static void writeTrials(Sql sql, String fabric, Map<ModelAndFirmware, DeviceTrial> trials)
      throws SQLException {
    sql.clear(TRIALS, fabric);
    for (Map.Entry<ModelAndFirmware, DeviceTrial> each : trials.entrySet()) {
      ModelAndFirmware model = each.getKey();
      DeviceTrial trial = each.getValue();
      sql.put(
          TRIALS,
          fabric,
          model.vendorId(),
          model.deviceId(),
          model.firmware(),
          trial.device(),
          trial.begunAt(),
          trial.outcome().name());
    }
  }
}
