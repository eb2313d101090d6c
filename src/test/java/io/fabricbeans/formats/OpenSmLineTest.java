package io.fabricbeans.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.TrapKind;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpenSmLineTest {
  private static final String HEADER = "Mar 08 09:41:12 015232 [41001940] 0x01 -> ";
  private static final String TID = " TID:0x000000000000001f";
  private static final String INTEGRITY =
      "log_trap_info: Received Generic Notice type:1 num:129 (Local Link integrity threshold"
          + " reached) Producer:2 (Switch) from LID:4 Port 5"
          + TID;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          log_trap_info; Generic Notice type:1 num:128 (Link state change) Producer:2 (Switch) from LID:1212; LINK_STATE_CHANGE; 128; 1212;
          trap_rcv_process_request; Generic Notice type:1 num:131 (Flow Control Update watchdog timer expired) Producer:2 (Switch) from LID:4 Port 36; FLOW_CONTROL_WATCHDOG; 131; 4; 36
          __osm_trap_rcv_process_request; Generic Notice type:0x01 num:130 Producer:2 (Switch) from LID:0x001A Port 7; BUFFER_OVERRUN; 130; 26; 7
          log_trap_info; Generic Notice type:4 num:144 (CapabilityMask, NodeDescription, Link [Width|Speed] Enabled, SM priority changed) Producer:1 (Channel Adapter) from LID:010; LOCAL_CHANGE; 144; 10;
          log_trap_info; Generic Notice type:2 num:256 (Bad M_Key) Producer:1 (Channel Adapter) from LID:1; BAD_M_KEY; 256; 1;
          log_trap_info; Generic Notice type:2 num:259 (Bad P_Key (switch external port)) Producer:2 (Switch) from LID:9; SWITCH_BAD_P_KEY; 259; 9;
          log_trap_info; Generic Notice type:1 num:2048 (Unknown) Producer:2 (Switch) from LID:9; UNKNOWN; 2048; 9;
          log_trap_info; Vendor Notice type:1 vend:0x0002C9 dev:128 from LID:3; VENDOR; 128; 3;
          rail 2:1: log_trap_info; Generic Notice type:1 num:128 (Link state change) Producer:2 (Switch) from LID:65535; LINK_STATE_CHANGE; 128; ;
          """)
  void readsEveryFormOfTrap(
      String function, String text, TrapKind kind, int number, Integer lid, Integer port) {
    Notice expected = new Notice(kind, number, lid == null ? null : new Lid(lid), port, null);

    assertThat(OpenSmLine.parse(HEADER + function + ": Received " + text + TID + "\r"))
        .contains(new OpenSmLine.Trap(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "drop_mgr_remove_port: Removed port with GUID:0x1 LID range [3, 3] of node:",
        "drop_mgr_remove_port: Removed port with GUID:0x1 LID range [3, 3] of node:x: ",
        "drop_mgr_remove_port: Removed port with GUID:0x1 LID range [3, 3] of node:" + HEADER,
        "pi_rcv_check_and_fix_lid: ERR 0F04: "
      })
  void ignoresWhatAnotherMessageQuotes(String quoting) {
    for (String quoted : List.of(INTEGRITY, "Exiting SM", "SUBNET UP", "Entering STANDBY state")) {
      assertThat(OpenSmLine.parse(HEADER + quoted)).isPresent();
      assertThat(OpenSmLine.parse(HEADER + quoting + quoted)).isEmpty();
    }
  }

  @Test
  void ignoresTheOtherLinesOfATrapAndEveryLineCutShort() {
    assertThat(OpenSmLine.parse(HEADER + INTEGRITY.replace("Received", "Reporting"))).isEmpty();
    assertThat(
            OpenSmLine.parse(
                HEADER + "log_trap_info: Bad P_Key:0x8001 on SL:0 from LID1:2 QP1:0x1 to LID2:3"))
        .isEmpty();
    String whole = HEADER + INTEGRITY;
    for (int cut = 1; cut < whole.length(); cut++) {
      assertThat(OpenSmLine.parse(whole.substring(0, cut))).isEmpty();
    }
    assertThat(OpenSmLine.parse(whole.replace("Local", "x".repeat(5000)))).isEmpty();
  }

  @Test
  void readsWhoWritesTheLog() {
    assertThat(
            Stream.of(
                    "OpenSM 5.17.0.MLNX20231105.d437ae0",
                    "Entering DISCOVERING state",
                    "osm_vendor_bind: Mgmt class 0x81 binding to port GUID 0x2c903007b78b0",
                    "osm_vendor_bind: Mgmt class 0x04 binding to port GUID 0x7",
                    "ib0: Entering MASTER state",
                    "Exiting SM")
                .flatMap(message -> OpenSmLine.parse(HEADER + message).stream()))
        .containsExactly(
            OpenSmLine.Role.STARTED,
            OpenSmLine.Role.NOT_MASTER,
            new OpenSmLine.Bound(new Guid(0x0002c903007b78b0L)),
            OpenSmLine.Role.MASTER,
            OpenSmLine.Role.EXITED);
  }
}
