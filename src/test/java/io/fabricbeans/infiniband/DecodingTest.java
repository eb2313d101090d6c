package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.Width;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PortInfo and Notice, from bytes written out by hand. */
class DecodingTest {
  private final LinkDecoder decoder = new LinkDecoder();

  private static Block block(String hex) {
    byte[] given = HexFormat.of().parseHex(hex.replace(" ", ""));
    Mad mad = new Mad().set(Mad.CLASS, MadClass.LID_ROUTED.code());
    System.arraycopy(given, 0, mad.bytes(), 64, given.length);
    return mad.data();
  }

  /** From bytes 20 to 23, 28 to 35, and 56 to 63. */
  private LinkStatus link(String capabilities, String basic, String extended) {
    Block info =
        block("00".repeat(20) + capabilities + "00000000" + basic + "00".repeat(20) + extended);
    return decoder.decode(info, LinkDecoder.SpeedFields.of(info));
  }

  @ParameterizedTest
  @CsvSource({
    "00000000, 01030302 74520047, 00000000 00000000, 4X QDR",
    "00000000, 01030301 74520027, 00000000 00004707, 1X DDR",
    "00004000, 01131310 74520047, 00000000 00004707, 2X HDR",
    "00004000, 010f0f08 74520047, 29000000 08008f0f, 12X NDR",
    "0000c000, 01070704 74520047, 29000000 00001f0f, 8X FDR",
    "0000c000, 01030302 74520047, 29000000 08008f0f, 4X XDR",
    "00004000, 01030320 74520047, 00000000 00003f0f, 32 3"
  })
  void aSpeedFieldCountsOnlyWhereTheCapabilitiesSaySo(
      String capabilities, String basic, String extended, String rate) {
    assertThat(link(capabilities, basic, extended).rate()).hasToString(rate);
  }

  @Test
  void anEnabledValueOf30MeansNoExtendedSpeed() {
    LinkStatus link = link("00004000", "01131f02 74520043", "00000000 0000071e");

    assertThat(link.enabled())
        .isEqualTo(
            new LinkModes(Set.of(Width.X1, Width.X2, Width.X4), Set.of(Speed.SDR, Speed.DDR)));
    assertThat(link.supported().bestWith(link.supported())).hasToString("12X HDR");
  }

  @Test
  void aPortThatIsDownHasNoRateWhateverItsFieldsSay() {
    assertThat(link("00004000", "01030302 71320047", "00000000 00004707"))
        .isEqualTo(LinkStatus.down(PhysicalState.DISABLED));
  }

  @ParameterizedTest
  @CsvSource({
    "83000004 0040 0001 0000 000000000000 fe80000000000000 0000000000000abc, GID_IN_SERVICE, , , 0xabc",
    "83000004 0042 0001 0000 000000000000 ff12000000000000 0000000000000001, MULTICAST_GROUP_CREATED, , , ",
    "81000002 0080 0001 0000 0009, LINK_STATE_CHANGE, 9, , ",
    "81000002 0081 0009 0000 0000 0009 05, LINK_INTEGRITY, 9, 5, ",
    "84000001 0090 0001 0000 0000 0007 0001 0251486a, LOCAL_CHANGE, 7, , ",
    "84000001 0091 0008 0000 0000 0000, SYSTEM_IMAGE_GUID_CHANGE, 8, , ",
    "82000001 0100 0009 0000 0000 0007 ffff 01, BAD_M_KEY, 9, , ",
    "82000001 0101 0009 0000 0000 0007 0009 00008001, BAD_P_KEY, 9, , ",
    "010002c9 0080 0009 0000 0007, VENDOR, 9, , ",
    "81000002 0800 0009, UNKNOWN, 9, , ",
    "81000002 0104 c000, UNKNOWN, , , "
  })
  void aNoticeNamesWhatItIsAbout(
      String hex, TrapKind kind, Integer lid, Integer port, String guid) {
    assertThat(NoticeDecoder.decode(block(hex)))
        .extracting(Notice::kind, Notice::lid, Notice::port, Notice::portGuid)
        .containsExactly(
            kind,
            lid == null ? null : new Lid(lid),
            port,
            guid == null ? null : Guid.parse(guid).orElseThrow());
  }

  @Test
  void aRefusedPartitionKeyNamesTheSwitchPort() {
    Notice notice =
        NoticeDecoder.decode(block("82000002 0103 0009 0000" + "00".repeat(48) + "0009 11"));

    assertThat(notice).isEqualTo(new Notice(TrapKind.SWITCH_BAD_P_KEY, 259, new Lid(9), 17, null));
  }

  @Test
  void aReportIsNewAgainOnceNoManagerWouldStillResendIt() {
    RecentReports recent = new RecentReports();
    Notice notice = new Notice(TrapKind.REPATH, 69, null, null, null);

    assertThat(
            LongStream.of(0, 1, 9)
                .mapToObj(second -> recent.isNew(1, 77, notice, second * 1_000_000_000L)))
        .containsExactly(true, false, true);
  }
}
