package io.fabricbeans.formats.ibdiagnet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IbdiagnetTest {
  private static final PortId N1 = new PortId(new Guid(0x20), 1);
  private static final PortId LEAF_2 = new PortId(new Guid(0x10), 2);

  @TempDir Path dir;

  private Ibdiagnet.Run read(String... edits) throws Exception {
    return Ibdiagnet.read(MadeUpRun.write(dir, edits));
  }

  private Path archive(String name) throws IOException {
    Path archive = dir.resolve(name);
    Map<String, String> files =
        new TreeMap<>(Map.of("._ibdiagnet2.db_csv", "\0", "older/ibdiagnet2.db_csv", "not read"));
    files.putAll(MadeUpRun.files());
    OutputStream file = Files.newOutputStream(archive);
    try (OutputStream out =
        name.endsWith("zip")
            ? new ZipOutputStream(file)
            : new TarArchiveOutputStream(name.endsWith("gz") ? new GZIPOutputStream(file) : file)) {
      for (Map.Entry<String, String> each : files.entrySet()) {
        byte[] bytes = each.getValue().getBytes(StandardCharsets.UTF_8);
        if (out instanceof TarArchiveOutputStream tar) {
          TarArchiveEntry entry = new TarArchiveEntry("var/tmp/" + each.getKey());
          entry.setSize(bytes.length);
          tar.putArchiveEntry(entry);
          tar.write(bytes);
          tar.closeArchiveEntry();
        } else {
          ((ZipOutputStream) out).putNextEntry(new ZipEntry("var/tmp/" + each.getKey()));
          out.write(bytes);
        }
      }
    }
    return archive;
  }

  @Test
  void aFolderGivesTheFabricItsCountersAndItsPhysicalLayer() throws Exception {
    Ibdiagnet.Run run = read();
    Topology topology = run.survey().topology();
    assertThat(run.takenAt()).isEqualTo("2026-02-17T11:00:00Z");
    assertThat(run.notes()).isEmpty();
    assertThat(topology.links()).hasSize(2);
    assertThat(topology.port(LEAF_2).link().rate()).hasToString("4X NDR");
    assertThat(topology.port(LEAF_2).address())
        .isEqualTo(new Address(new Guid(0x10), new Lid(1), 0, true));
    assertThat(topology.port(new PortId(new Guid(0x10), 4)).link().up()).isFalse();
    assertThat(run.survey().management().masters())
        .extracting(SubnetManager::priority)
        .containsExactly(12);
    assertThat(run.survey().samples().get(N1).count(Counter.SYMBOL_ERRORS)).isEqualTo(65535);
    assertThat(run.survey().samples().get(N1).has(Counter.INACTIVE_DISCARDS)).isFalse();

    NodeReading leaf = run.readings().nodes().get(LEAF_2.node());
    assertThat(leaf.firmwareVersion()).isEqualTo("31.2012.1024");
    assertThat(leaf.temperatureCelsius()).isEqualTo(51);
    assertThat(leaf.fans()).containsExactly(new NodeReading.Fan(1, 6100, 4000, 25000, false));
    assertThat(leaf.supplies())
        .extracting(NodeReading.Supply::outputGood)
        .containsExactly(true, false);
    PortReading optical = run.readings().ports().get(N1);
    assertThat(optical.module().rxPowerDbm()).containsExactly(2.0, -2.0);
    assertThat(optical.module().alarms().rxPowerDbm()).isEqualTo(new ModuleSensors.Range(-6, 4));
    PortReading copper = run.readings().ports().get(LEAF_2);
    assertThat(copper.cable())
        .isEqualTo(new CableIdentity("Acme", null, "S2", "passive copper", 2.0));
    assertThat(copper.fecMode().label()).isEqualTo("RS(271,257) with PLR");
    assertThat(copper.module()).isNull();
    assertThat(copper.bitErrors()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"run.zip", "run.tar", "run.tar.gz", "run.tgz"})
  void anArchiveGivesWhatItsFolderDoesAndIsRefusedWhenCut(String name) throws Exception {
    Path archive = archive(name);
    Ibdiagnet.Run run = Ibdiagnet.read(archive);
    assertThat(run.readings()).isEqualTo(read().readings());
    assertThat(run.survey().topology()).isEqualTo(read().survey().topology());
    byte[] whole = Files.readAllBytes(archive);
    Files.write(archive, Arrays.copyOf(whole, whole.length / 2));
    assertThatThrownBy(() -> Ibdiagnet.read(archive))
        .hasMessageContaining("the archive is cut or damaged");
  }

  @Test
  void theDatabaseAloneHasTheCablesOfItsOwnTable() throws Exception {
    MadeUpRun.write(
        dir,
        "START_LINKS",
        "START_CABLE_INFO\n"
            + "NodeGuid,PortNum,SN,Type,TypeDesc,Temperature\n"
            + "0x20,1,\"T9\",0,\"850 nm VCSEL\",\"42C\"\n"
            + "END_CABLE_INFO\n"
            + "START_LINKS");
    Map<PortId, PortReading> ports =
        Ibdiagnet.read(dir.resolve("ibdiagnet2.db_csv")).readings().ports();
    assertThat(ports.get(N1).cable().serialNumber()).isEqualTo("T9");
    assertThat(ports.get(N1).module().temperatureCelsius()).isEqualTo(42);
    assertThat(ports.get(LEAF_2).cable()).isNull();
  }

  @Test
  void aDatabaseThatIsCutAnywhereIsRefused() throws Exception {
    Path file = dir.resolve("cut.db_csv");
    for (int length = 0; length < MadeUpRun.DB_CSV.length() - 1; length += 7) {
      Files.writeString(file, MadeUpRun.DB_CSV.substring(0, length));
      assertThatThrownBy(() -> Ibdiagnet.read(file))
          .hasMessageContaining(length < 80 ? "cut.db_csv: " : "the file is cut");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "File closed at | more | the file is cut: its last line",
        "END_PORTS | '' | the table PORTS has no end",
        "0x10,2,0x30,1 | 0x10,2,0x40,1 | which NODES or PORTS lacks",
        "0x10,2,0x30,1 | 0x10,1,0x30,1 | line 28: a port of this link has another link too",
        "0x10,0x10,1,0x5 | 0x10,0x10,1,0,0x5 | the column 'lid' must be from 0 to 65535",
        ",3845,14 | '' | line 20: a row of PORTS has 14 of its 16 columns",
        "0x20,0x20,4129 | 0x20,0xn1,4129 | the column 'nodeguid' holds no number"
      })
  void aDamagedFileIsRefusedWithItsCauseAndWithoutAKey(String from, String to, String cause) {
    assertThatThrownBy(() -> read(from, to))
        .hasMessageContaining(cause)
        .message()
        .doesNotContain("5ec2e7", Long.decode(MadeUpRun.KEY).toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"a, b", "say \"hi", "a\",2,\"b", "END_NODES", ""})
  void aDescriptionMayHoldAnyText(String description) throws Exception {
    Node node = read("n1 mlx5_0", description).survey().topology().node(N1.node());
    assertThat(node.kind()).isEqualTo(NodeKind.HCA);
    assertThat(node.description().replace("\"", "")).isEqualTo(description.replace("\"", ""));
  }

  @Test
  void whatIsPastALimitIsRefusedBeforeItIsRead() throws Exception {
    Path sparse = dir.resolve("huge.db_csv");
    try (RandomAccessFile file = new RandomAccessFile(sparse.toFile(), "rw")) {
      file.setLength((1L << 30) + 1);
    }
    assertThatThrownBy(() -> Ibdiagnet.read(sparse)).hasMessageContaining("limit of 1024 MiB");

    TarArchiveEntry entry = new TarArchiveEntry("ibdiagnet2.fdbs");
    entry.setSize(5L << 30);
    byte[] header = new byte[10240];
    entry.writeEntryHeader(header);
    Path tar = Files.write(dir.resolve("huge.tar"), header);
    assertThatThrownBy(() -> Ibdiagnet.read(tar)).hasMessageContaining("limit of 4 GiB");
  }

  @Test
  void twoRunsSideBySideAreNotGuessedBetween() throws Exception {
    MadeUpRun.write(dir.resolve("monday"));
    MadeUpRun.write(dir.resolve("friday"));
    assertThatThrownBy(() -> Ibdiagnet.read(dir))
        .hasMessageContaining("several runs")
        .hasMessageContaining("monday/");
  }

  @Test
  void anEmptyTextFileIsCut() {
    assertThatThrownBy(() -> read(MadeUpRun.CABLES, ""))
        .hasMessageContaining(".cables: the file is cut");
  }
}
