package io.fabricbeans.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CablingSheetTest {
  @TempDir Path folder;

  private List<String> read(String text, Map<String, String> chosen) throws Exception {
    return show(CablingSheet.read(Files.writeString(folder.resolve("plan.csv"), text), chosen));
  }

  private static List<String> show(List<SheetRow> rows) {
    return rows.stream().map(row -> row.from() + " > " + row.to()).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#StartDevice,StartPort,EndDevice,EndPort,LinkType\ngpu7,mlx5_2,sw4,9,Data\n",
        "\uFEFFSOURCE_DEVICE,SOURCE_PORT,DEST_DEVICE,DEST_PORT\r\n\r\n"
            + " gpu7 , mlx5_2 ,\"sw4\",9\r\n"
            + ",,,\r\n",
        "East hall;;\n"
            + "Source;;;;Destination\n"
            + "Rack;U;Name;HCA/Port;Rack;U;Name;Port\n"
            + "A;1;gpu7;mlx5_2;B;2;sw4;9\n",
        "Cable name\tHost\tHCA\tSwitch\tPort\tPort speed\nc1\tgpu7\tmlx5_2\tsw4\t9\tHDR\n",
        "Z-end port,Z-end device,A-end port,A-end device\n"
            + "9,sw4,mlx5_2,gpu7\n"
            + "Z-end port,Z-end device,A-end port,A-end device\n",
        "port,destination device,port,source device\n9,sw4,mlx5_2,gpu7\n",
        "rack #,U height,#Fields:StartDevice,StartPort,EndDevice,EndPort\nR1,U4,gpu7,mlx5_2,sw4,9",
        "Name 1,Port 1,Name 2,Port 2\ngpu7,mlx5_2,sw4,9",
        "from,port,to,port\nsw4,8,,\ngpu7,mlx5_2,sw4,9\n,,sw4,10\nsw4,11,Unused,-\n",
        "from,from port,to,to port\ngpu7,mlx5_2,sw4,9"
      })
  void columnsAreFoundByTheirHeadings(String text) throws Exception {
    assertThat(read(text, Map.of())).containsExactly("gpu7 mlx5_2 > sw4 9");
  }

  @Test
  void otherHeadingsAreRefusedUntilTheyAreMapped() throws Exception {
    String text = "Rechner,Buchse,Verteiler,Buchse\ngpu7,1,sw4,9\n";
    assertThatThrownBy(() -> read(text, Map.of())).hasMessageContaining("--column");
    assertThat(
            read(
                text,
                Map.of(
                    "from-device",
                    "rechner",
                    "from-port",
                    "Buchse",
                    "to-device",
                    "Verteiler",
                    "to-port",
                    "Buchse#2")))
        .containsExactly("gpu7 1 > sw4 9");
  }

  @Test
  void anOpenQuoteDoesNotSwallowRowsSilently() {
    assertThatThrownBy(
            () -> read("from,port,to,port,note\ngpu7,1,sw4,9,\"3 m\ngpu8,1,sw4,10,\n", Map.of()))
        .hasMessageContainingAll("row 2", "quote");
  }

  @Test
  void everyWorksheetWithHeadingsIsRead() throws Exception {
    Path file = folder.resolve("plan.XLSX");
    try (OutputStream out = Files.newOutputStream(file);
        org.dhatim.fastexcel.Workbook book =
            new org.dhatim.fastexcel.Workbook(out, "test", "1.0")) {
      book.newWorksheet("Notes").value(0, 0, "Rev. B");
      var sheet = book.newWorksheet("Hosts");
      List<String> headings = List.of("Name", "Port", "Rack", "Name", "Port", "Rack");
      IntStream.range(0, headings.size())
          .forEach(column -> sheet.value(2, column + 1, headings.get(column)));
      sheet.value(4, 1, "gpu7");
      sheet.value(4, 2, 1);
      sheet.value(4, 4, "sw4");
      sheet.value(4, 5, "11/1");
    }
    List<SheetRow> rows = CablingSheet.read(file, Map.of());
    assertThat(show(rows)).containsExactly("gpu7 1 > sw4 11/1");
    assertThat(rows.get(0).row()).isEqualTo("Hosts row 5");
  }

  @Test
  void whatIsNoSheetOrTooLargeIsRefused() throws Exception {
    assertThatThrownBy(
            () ->
                CablingSheet.read(Files.writeString(folder.resolve("plan.xlsx"), "a,b"), Map.of()))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining("cannot be read");
    assertThatThrownBy(() -> read("from,port,to,port\n" + "a,1,b,2\n".repeat(200_001), Map.of()))
        .hasMessageContaining("limit of 200000 cables");
  }

  @Test
  void omniPathsSecondNameIsAChipOrAnAdapterOrANote() throws Exception {
    assertThat(
            read(
                """
                Source,,,,Destination,,,
                Rack,Name,Name-2,Port,Rack,Name,Name-2,Port
                r1,n1,gateway,,r1,edge1,,7
                ,n2,hfi1_1,1,r2,core1,L102B,9
                Core Name:core1,Core Group:row1,Core Rack:r2
                """,
                Map.of()))
        .containsExactly("n1 > edge1 7", "n2 hfi1_1 1 > core1 L102B 9");
  }
}
