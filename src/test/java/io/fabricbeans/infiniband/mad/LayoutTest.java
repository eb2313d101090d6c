package io.fabricbeans.infiniband.mad;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.NodeKind;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Holds the layouts to bytes written out by hand from the C structures in OpenSM's and libibumad's
 * headers. The simulator cannot do that, since it shares the layouts.
 */
class LayoutTest {
  private static Block block(String hex) {
    byte[] given = HexFormat.of().parseHex(hex.replaceAll("\\s", ""));
    return new Block(Arrays.copyOf(given, Mad.SIZE), 0);
  }

  private static String hex(Mad mad, int from, int to) {
    return HexFormat.of().formatHex(mad.bytes(), from, to);
  }

  private static List<Integer> values(Block block, Field... fields) {
    return Stream.of(fields).map(block::get).toList();
  }

  @Test
  void aFieldChangesItsOwnBitsAndNoOthers() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      int offset = random.nextInt(64);
      Field field = new Field(offset, 1 + random.nextInt(64 - offset % 8));
      byte[] bytes = new byte[16];
      random.nextBytes(bytes);
      int below = 128 - offset - field.bits();
      BigInteger mask =
          BigInteger.ONE.shiftLeft(field.bits()).subtract(BigInteger.ONE).shiftLeft(below);
      long value = random.nextLong();
      BigInteger expected =
          new BigInteger(1, bytes)
              .andNot(mask)
              .or(BigInteger.valueOf(value).shiftLeft(below).and(mask));

      Block block = new Block(bytes, 0).set(field, value);

      assertThat(new BigInteger(1, bytes)).isEqualTo(expected);
      assertThat(block.getLong(field)).isEqualTo(value & field.maximum());
    }
  }

  @Test
  void writesADirectedRouteRequestAndItsReply() {
    Mad mad = new Mad().begin(MadClass.DIRECTED_ROUTE, Mad.GET, PortInfo.ATTRIBUTE, 7);
    mad.set(Mad.TRANSACTION_ID_LOW, 0xCAFE).set(Mad.M_KEY, 0x1122334455667788L);
    DirectedRoute.LOCAL.then(1).then(200).writeTo(mad);

    assertThat(hex(mad, 0, 36))
        .isEqualTo(
            "0181010100000002"
                + "000000000000cafe"
                + "0015000000000007"
                + "1122334455667788"
                + "ffffffff");
    assertThat(hex(mad, 128, 132)).isEqualTo("0001c800");
    assertThat(DirectedRoute.of(mad)).hasToString("0,1,200");
    assertThat(hex(mad.response(Mad.STATUS_BUSY), 0, 6)).isEqualTo("018101818001");
  }

  @Test
  void writesAPathQueryAfterTheAdministratorsHeader() {
    Mad mad = new Mad().begin(MadClass.SUBNET_ADMINISTRATION, Mad.GET, PathRecord.ATTRIBUTE, 0);
    mad.set(
        Mad.COMPONENT_MASK,
        PathRecord.MATCH_DESTINATION_LID | PathRecord.MATCH_REVERSIBLE | PathRecord.MATCH_P_KEY);
    mad.data().set(PathRecord.DESTINATION_LID, 0x0102).set(PathRecord.SOURCE_LID, 0x0304);
    mad.data()
        .set(PathRecord.REVERSIBLE, 1)
        .set(PathRecord.PATH_COUNT, 1)
        .set(PathRecord.P_KEY, 0x8001)
        .set(PathRecord.SL, 5);

    assertThat(hex(mad, 0, 4)).isEqualTo("01030201");
    assertThat(hex(mad, 48, 56)).isEqualTo("0000000000002810");
    assertThat(hex(mad, 96, 110)).isEqualTo("01020304" + "00000000" + "0081" + "8001" + "0005");
  }

  @Test
  void readsNodeInfo() {
    Block info =
        block(
            "01010228 0000000000000a01 0000000000000a02 0000000000000a03 0008 d2f0 000000a1 110002c9");

    assertThat(
            values(
                info,
                NodeInfo.NODE_TYPE,
                NodeInfo.PORT_COUNT,
                NodeInfo.SYSTEM_IMAGE_GUID,
                NodeInfo.NODE_GUID,
                NodeInfo.PORT_GUID,
                NodeInfo.DEVICE_ID,
                NodeInfo.LOCAL_PORT,
                NodeInfo.VENDOR_ID))
        .containsExactly(2, 40, 0xA01, 0xA02, 0xA03, 0xD2F0, 17, 0x2C9);
  }

  @Test
  void readsSmInfo() {
    Block info = block("0000000000000a03 ffffffffffffffff 00001234 e3");

    assertThat(values(info, SmInfo.PORT_GUID, SmInfo.ACTIVITY_COUNT, SmInfo.PRIORITY, SmInfo.STATE))
        .containsExactly(0xA03, 0x1234, 14, SmInfo.MASTER);
  }

  @Test
  void readsClassPortInfoWithARedirect() {
    Block info =
        block(
            "0101 9200 00000052 fe80000000000000 0000000000000abc 00500000 0011 8001 00000033 12345678");

    assertThat(
            values(
                info,
                ClassPortInfo.CAPABILITY_MASK,
                ClassPortInfo.CAPABILITY_MASK2,
                ClassPortInfo.REDIRECT_SL,
                ClassPortInfo.REDIRECT_LID,
                ClassPortInfo.REDIRECT_P_KEY,
                ClassPortInfo.REDIRECT_QP,
                ClassPortInfo.REDIRECT_Q_KEY))
        .containsExactly(
            ClassPortInfo.HAS_QP1_DROPPED
                | ClassPortInfo.HAS_XMIT_WAIT
                | ClassPortInfo.HAS_EXTENDED,
            ClassPortInfo.HAS_EXTENDED_ERRORS,
            5,
            0x11,
            0x8001,
            0x33,
            0x12345678);
    assertThat(Gid.read(info.at(ClassPortInfo.REDIRECT_GID)))
        .isEqualTo(new Gid(0xFE80L << 48, 0xABC));
  }

  @Test
  void readsPortCountersInTheOrderOfTheirNames() {
    Block data =
        block(
            "00070000 0001 02 03 0004 0005 0006 0007 08 09 00 ab 000c 000d 0000000f 00000010 00000011 00000012 0000000e");

    assertThat(data.get(CounterAttribute.PORT_SELECT)).isEqualTo(7);
    assertThat(CounterAttribute.NARROW.slots())
        .hasSize(18)
        .allMatch(slot -> data.get(slot.value()) == Counter.ALL.indexOf(slot.counter()) + 1);
  }

  @Test
  void readsExtendedCountersWithQp1DroppedLast() {
    String counts =
        IntStream.of(15, 16, 17, 18, 19, 20, 21, 22, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 12)
            .mapToObj("80000000%08x"::formatted)
            .collect(Collectors.joining());
    Block data = block("00070000 00000000" + counts);

    assertThat(CounterAttribute.EXTENDED.slots())
        .hasSize(22)
        .allMatch(
            slot ->
                data.getLong(slot.value())
                    == Long.MIN_VALUE + Counter.ALL.indexOf(slot.counter()) + 1);
  }

  @ParameterizedTest
  @CsvSource({
    "false, SYMBOL_ERRORS, 3, 01", "false, VL15_DROPPED, 2, 08", "false, RCV_PACKETS, 2, 80",
    "false, XMIT_WAIT, 18, 01", "false, QP1_DROPPED, 18, 02", "true, XMIT_DATA, 3, 01",
    "true, MULTICAST_RCV_PACKETS, 3, 80", "true, SYMBOL_ERRORS, 7, 01", "true, VL15_DROPPED, 6, 08",
    "true, XMIT_WAIT, 6, 10", "true, QP1_DROPPED, 6, 20"
  })
  void selectsACounterByItsBit(boolean extended, Counter counter, int index, String bit) {
    byte[] bytes = new byte[24];
    (extended ? CounterAttribute.EXTENDED : CounterAttribute.NARROW)
        .slots().stream()
            .filter(slot -> slot.counter() == counter)
            .forEach(slot -> new Block(bytes, 0).set(slot.select(), 1));

    assertThat(HexFormat.of().formatHex(bytes))
        .isEqualTo("00".repeat(index) + bit + "00".repeat(23 - index));
  }

  @Test
  void asksOnlyKnownDevicesAboutFdr10() {
    BiPredicate<Integer, Integer> known =
        (vendor, device) ->
            MellanoxPortInfo.knownTo(new Hardware(NodeKind.HCA, new Guid(1), vendor, device, 1));

    assertThat(
            List.of(
                known.test(0x2C9, 0x1003), known.test(0x2C9, 0xC73B), known.test(0x119F, 0x1B33)))
        .containsOnly(true);
    assertThat(
            List.of(
                known.test(0x1175, 0x7322), known.test(0x2C9, 0x1B33), known.test(0x2C9, 0x101C)))
        .containsOnly(false);
  }
}
