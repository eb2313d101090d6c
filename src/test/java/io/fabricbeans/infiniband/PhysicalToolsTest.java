package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.testbed.Mstreg;
import io.fabricbeans.testbed.SimulatorBridge;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds what we read of the physical layer against what others' tools decode of the same. */
@Tag("slow")
class PhysicalToolsTest {
  private static final PortId PORT = Rig.TREE.downlink(5);
  private static final Pattern FIELD = Pattern.compile("(?m)^\\s*([\\w ]+):\\.*\\s*(.*)$");

  @TempDir Path folder;
  private Rig rig = new Rig();
  private SimulatorBridge bridge;
  private PortReading port;
  private NodeReading node;
  private int lid;

  private void start() throws Exception {
    // Rates of 0 keep the errors still while the tools look.
    rig.sim
        .port(PORT)
        .bitErrorRates(1e-6, 2e-11, 3e-12)
        .receiveFor(Duration.ZERO)
        .bitErrorRates(0, 0, 0)
        .rxPower(1, -7)
        .moduleTemperature(61.5)
        .linkDownReason(2)
        .set(Counter.RCV_ERRORS, 0x1234)
        .set(Counter.XMIT_DISCARDS, 0x2345);
    rig.sim.node(PORT.node()).temperature(71.25).fan(3, 12_345);
    rig.discover();
    Readings readings =
        rig.source().inspect(Set.of(PORT, PortId.ofNode(PORT.node())), false, any -> true);
    port = readings.ports().get(PORT);
    node = readings.nodes().get(PORT.node());
    lid = rig.sim.port(PORT).lid();
    bridge = new SimulatorBridge(rig.sim, folder);
  }

  @AfterEach
  void stop() throws Exception {
    rig.close();
    if (bridge != null) {
      bridge.close();
    }
  }

  private Map<String, String> run(String tool, String... arguments) throws IOException {
    return FIELD
        .matcher(bridge.run(tool, arguments))
        .results()
        .collect(
            Collectors.toMap(
                field -> field.group(1), field -> field.group(2).strip(), (first, later) -> first));
  }

  private Map<String, String> perfquery(String option) throws IOException {
    return run("perfquery", option, "" + lid, "" + PORT.number());
  }

  @Test
  void perfqueryReadsTheDetailsAndReedSolomonBlocksAsWeDo() throws Exception {
    start();

    Map<String, String> details = new HashMap<>(perfquery("-E"));
    details.putAll(perfquery("-D"));
    assertThat(port.errorDetails())
        .hasSize(2)
        .allSatisfy((name, count) -> assertThat(details).containsEntry(name, "" + count));
    assertThat(port.fecBlocks().uncorrectable()).isPositive();
    assertThat(perfquery("-T"))
        .containsEntry("PortFECCorrectableBlockCtr", "" + port.fecBlocks().corrected())
        .containsEntry("PortFECUncorrectableBlockCtr", "" + port.fecBlocks().uncorrectable());
  }

  @Test
  void perfqueryReadsFireCodeBlocksAsWeDo() throws Exception {
    rig = new Rig(Rig.TREE.at(new LinkRate(Width.X4, Speed.FDR)).topology());
    start();

    assertThat(port.fecMode().label()).isEqualTo("Fire code");
    assertThat(port.fecBlocks().uncorrectable()).isPositive();
    assertThat(perfquery("-T"))
        .containsEntry("FECCorrectableBlockCtrLane0", "" + port.fecBlocks().corrected())
        .containsEntry("FECUncorrectableBlockCtrLane0", "" + port.fecBlocks().uncorrectable());
  }

  @Test
  void vendstatReadsTheFirmwareAsWeDo() throws Exception {
    start();

    assertThat(run("vendstat", "-N", "" + lid))
        .containsEntry("fw_version", node.firmwareVersion())
        .containsEntry("fw_psid", "'" + node.psid() + "'");
  }

  @Test
  void mstregReadsAPortsRegistersAsWeDo() throws Exception {
    start();
    Mstreg mstreg = new Mstreg(bridge, rig.sim);
    String local = "local_port=" + (2 * PORT.number() - 1) + ",lp_msb=0";
    String plain = local + ",pnat=0,port_type=0,plane_ind=0";

    assertThat(mstreg.read(lid, "PLIB", local)).containsEntry("ib_port", (long) PORT.number());
    Map<String, Long> counts =
        mstreg.read(lid, "PPCNT", plain + ",swid=0,grp=0x16,grp_profile=0,lp_gl=0,prio_tc=0");
    BitErrors errors = port.bitErrors();
    assertThat(wide(counts, "phy_symbol_errors")).isPositive().isEqualTo(errors.symbol());
    assertThat(wide(counts, "phy_effective_errors")).isEqualTo(errors.effective());
    assertThat(
            IntStream.range(0, 4)
                .mapToLong(lane -> wide(counts, "phy_raw_errors_lane" + lane))
                .sum())
        .isEqualTo(errors.raw());
    assertThat(wide(counts, "phy_received_bits")).isBetween(errors.bits(), errors.bits() * 11 / 10);

    Map<String, Long> module =
        mstreg.read(
            lid, "PDDR", plain + ",page_select=3,module_ind_type=0", "--op", "module_info_ext=1");
    assertThat(text(module, "vendor_sn")).isEqualTo(port.cable().serialNumber());
    assertThat(text(module, "vendor_pn")).isEqualTo(port.cable().partNumber());
    assertThat(module.get("temperature") / 256.0).isEqualTo(port.module().temperatureCelsius());
    long lane = mstreg.read(lid, "PMLP", local + ",plane_ind=0").get("tx_lane_1");
    assertThat(dbm(module.get("rx_power_lane" + lane)))
        .isCloseTo(-7, within(0.02))
        .isCloseTo(port.module().rxPowerDbm().get(1), within(0.001));
    assertThat(dbm(module.get("rx_power_low_th")))
        .isEqualTo(port.module().alarms().rxPowerDbm().low());
  }

  @Test
  void mstregReadsASwitchsRegistersAsWeDo() throws Exception {
    start();
    Mstreg mstreg = new Mstreg(bridge, rig.sim);

    Map<String, Long> sensor =
        mstreg.read(lid, "MTMP", "sensor_index=0,slot_index=0,asic_index=0,ig=0,i=0");
    assertThat(sensor.get("temperature") / 8.0).isEqualTo(node.temperatureCelsius());
    assertThat(sensor.get("temperature_threshold_hi") / 8.0).isEqualTo(node.warningCelsius());
    assertThat(text(mstreg.read(lid, "MSGI", ""), "serial_number")).isEqualTo(node.serialNumber());
    assertThat(mstreg.read(lid, "MFSM", "tacho=3").get("rpm"))
        .isEqualTo(12_345)
        .isEqualTo(node.fans().get(2).rpm());
  }

  private static double dbm(long microwatts) {
    return 10 * Math.log10(microwatts / 1000.0);
  }

  private static long wide(Map<String, Long> fields, String name) {
    return fields.get(name + "_high") << 32 | fields.get(name + "_low");
  }

  private static String text(Map<String, Long> fields, String name) {
    ByteBuffer bytes = ByteBuffer.allocate(64);
    for (int word = 0; fields.containsKey(name + "[" + word + "]"); word++) {
      bytes.putInt(fields.get(name + "[" + word + "]").intValue());
    }
    return new String(bytes.array(), StandardCharsets.US_ASCII).trim();
  }
}
