package io.fabricbeans.infiniband.umad;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.Gid;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.transport.Arrival;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.testbed.Child;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UmadTest {
  @Test
  void aMissingLibraryIsOneProblemWithItsRemedy() {
    AttachmentFinder finder =
        new InfinibandFinder(new UmadPorts("libibumad-absent.so.3"), InfinibandSettings.DEFAULT);

    assertThat(finder.scan().problems())
        .singleElement()
        .asString()
        .contains("cannot load", "install libibumad3")
        .doesNotContain("\n");
  }

  @ParameterizedTest
  @CsvSource({
    "5, 13, udev rule",
    "5, 2, into the container",
    "95, 2, modprobe ib_umad",
    "19, 0, ibstat"
  })
  void aPortThatDoesNotOpenGetsTheRemedyForItsCause(int result, int errno, String remedy) {
    assertThat(OpenPort.whyNotOpened(result, errno)).contains(remedy);
  }

  @Test
  void theHeaderHoldsTheWholeAddressAndNothingOfTheOneBefore() {
    Mad mad = new Mad().begin(MadClass.PERFORMANCE, Mad.GET, ClassPortInfo.ATTRIBUTE, 0);
    MadAddress global = MadAddress.general(0xB001, 5, 0x0101).routedTo(new Gid(0xFE80L << 48, 2));
    try (UmadBuffer buffer = new UmadBuffer(64, Mad.SIZE)) {
      buffer.write(mad, global);
      assertThat(HexFormat.of().formatHex(buffer.pointer().getByteArray(20, 48)))
          .isEqualTo(
              "0000000180010000b0010500"
                  + "0100ff00fe800000000000000000000000000002"
                  + "00000000"
                  + "0101000000000000"
                  + "01040101");
      assertThat(((Arrival.Received) buffer.read(new Mad(), Mad.SIZE)).from()).isEqualTo(global);

      buffer.write(mad, MadAddress.DIRECTED);
      assertThat(HexFormat.of().formatHex(buffer.pointer().getByteArray(20, 44)))
          .isEqualTo("00".repeat(8) + "ffff" + "00".repeat(34));
    }
  }

  /** Runs in a JVM of its own, since JNA is loaded only once. */
  public static void main(String[] arguments) {
    System.out.println(
        new InfinibandFinder(new UmadPorts(), InfinibandSettings.DEFAULT).scan().problems());
  }

  @Test
  void aDirectoryThatJnaCannotUseIsNotBlamedOnLibibumad(@TempDir Path folder) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Djna.tmpdir=" + Files.createFile(folder.resolve("file")).resolve("below"),
            "-cp",
            System.getProperty("java.class.path"),
            UmadTest.class.getName());

    try (Child child = new Child(command, folder.resolve("out"))) {
      assertThat(child.awaitExit()).isZero();
      assertThat(child.output()).contains("-Djna.tmpdir=DIR").doesNotContain("install libibumad");
    }
  }
}
