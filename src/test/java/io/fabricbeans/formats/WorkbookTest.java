package io.fabricbeans.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Workbooks written by hand, in forms and sizes that no one library writes. */
class WorkbookTest {
  private static final String HEADINGS = row("", "From", "Port", "To", "Port");

  @TempDir Path folder;

  private static String row(String more, String... texts) {
    return Stream.of(texts)
        .map(text -> "<c t='inlineStr'><is><t>" + text + "</t></is></c>")
        .collect(Collectors.joining("", "<row>", more + "</row>"));
  }

  private List<SheetRow> read(String rows, String shared) throws IOException, FormatException {
    Map<String, String> parts =
        Map.of(
            "xl/workbook.xml",
            """
            <x:workbook xmlns:x='main' xmlns:r='relations'><x:sheets>
              <x:sheet name='Old' sheetId='2' state='hidden' r:id='a'/><x:sheet name='New' sheetId='1' r:id='a'/>
            </x:sheets></x:workbook>\
            """,
            "xl/_rels/workbook.xml.rels",
            """
            <Relationships>
              <Relationship Id='a' Type='/worksheet' Target='/xl/worksheets/sheet1.xml'/>
              <Relationship Id='b' Type='/sharedStrings' Target='../xl/sharedStrings.xml'/>
            </Relationships>\
            """,
            "xl/SharedStrings.xml",
            "<sst>" + shared + "</sst>",
            "xl/worksheets/sheet1.xml",
            "<worksheet><sheetData>" + HEADINGS + rows + "</sheetData></worksheet>");
    Path file = folder.resolve("plan.xlsx");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    return CablingSheet.read(file, Map.of());
  }

  @Test
  void readsRichTextTheResultsOfFormulasAndEscapes() throws Exception {
    List<SheetRow> rows =
        read(
            """
            <row r='7'><c r='A7' t='s'><v>1</v></c><c r='B7'><f>1+1</f><v>2</v></c>
              <c t='str'><f>"a"</f><v>a&amp;<![CDATA[b]]></v></c><c r='D7' t='b'><v>1</v></c></row>\
            """,
            "<si/><si><r><rPr><b/></rPr><t>gpu</t></r>"
                + " <r><t>7</t></r><rPh><t>sound</t></rPh></si>");

    assertThat(rows)
        .containsExactly(
            new SheetRow(
                "row 7",
                new SheetRow.End("gpu7", "", "2", "", ""),
                new SheetRow.End("a&b", "", "true", "", "")));
  }

  @Test
  void aCellFarToTheRightCostsNoMoreThanAnother() throws Exception {
    String far = "<c r='XFD1'><v>1</v></c><c r='ZZZZZZ1'/><c r='ZZZZZZZZZZZZZZZZ1' s='1'/>";

    assertThat(read(row(far, "a", "1", "b", "2").repeat(10_000), "")).hasSize(10_000);
  }

  @ParameterizedTest
  @CsvSource({"10, more than its stated size", "300000000, limit of 256 MiB"})
  void theSizeThatAPartClaimsIsLimitedAndChecked(int claim, String why) throws Exception {
    read(row("", "a", "1", "b", "2"), "");
    Path file = folder.resolve("plan.xlsx");
    byte[] zip = Files.readAllBytes(file);
    // In the zip's directory, an entry's size stands 22 bytes before its name.
    int name = new String(zip, ISO_8859_1).lastIndexOf("xl/worksheets/sheet1.xml");
    ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(name - 22, claim);

    assertThatThrownBy(() -> CablingSheet.read(Files.write(file, zip), Map.of()))
        .hasMessageContaining(why);
  }

  static Stream<Arguments> refusals() {
    String longText = "<si><t>" + "a".repeat(32_000) + "</t></si>";
    return Stream.of(
        Arguments.of("outside columns A to XFD", "<row><c r='XFE2'><v>1</v></c></row>", ""),
        Arguments.of("past row 1048576", "<row r='2000000000'/>", ""),
        Arguments.of("out of order", "<row r='1'/>", ""),
        Arguments.of("text that is missing", "<row><c t='s'><v>2000000000</v></c></row>", ""),
        Arguments.of("32767 characters", row("", "a".repeat(40_000)), ""),
        Arguments.of("tag of more than 1 MiB", "<!--" + "a".repeat(2_000_000) + "-->", ""),
        Arguments.of("maxElementDepth", "<a>".repeat(100), ""),
        Arguments.of("2000000 different texts", "", "<si/>".repeat(2_000_001)),
        Arguments.of(
            "64000000 characters",
            "<row>" + "<c t='s'><v>0</v></c>".repeat(3000) + "</row>",
            longText));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("refusals")
  void whatIsMalformedOrPastALimitIsRefused(String why, String rows, String shared) {
    assertThatThrownBy(() -> read(rows, shared))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining(why);
  }
}
