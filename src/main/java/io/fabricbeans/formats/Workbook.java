package io.fabricbeans.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;

/**
 * The texts in an .xlsx file. Time and memory follow what its cells hold, and not where they are.
 * What is malformed or past a limit is an IllegalArgumentException.
 */
final class Workbook {
  private static final int LAST_COLUMN = 16_384;
  private static final int LAST_ROW = 1_048_576;
  private static final int MAX_UNPACKED_MEBIBYTES = 256;
  private static final int MOST_SHEETS = 1000;
  private static final int LONGEST_NAME = 255;
  private static final int MOST_SHARED_TEXTS = 2_000_000;

  /** The most characters in all cells together, since millions of cells can share one long text. */
  private static final int MOST_CHARACTERS = 64_000_000;

  record Sheet(String name, String part) {}

  /** Takes rows in order. */
  interface Rows {
    /**
     * False if no more are wanted.
     *
     * @param number the one that a spreadsheet shows
     * @param cells those that are not empty, by column
     */
    boolean take(long number, SortedMap<Integer, String> cells) throws FormatException;
  }

  private record Relation(String type, String part) {}

  private final ZipFile zip;
  private final Map<String, ZipEntry> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final List<Sheet> visible = new ArrayList<>();
  private final List<String> shared = new ArrayList<>();
  private long characters;
  private long unpacked;

  Workbook(ZipFile zip) throws IOException, XMLStreamException {
    this.zip = zip;
    zip.stream().forEach(entry -> parts.put(resolve("/", entry.getName()), entry));
    String book =
        relations("/", "").values().stream()
            .filter(relation -> relation.type().endsWith("/officeDocument"))
            .map(Relation::part)
            .findFirst()
            .orElse("/xl/workbook.xml");
    int name = book.lastIndexOf('/') + 1;
    Map<String, Relation> relations = relations(book.substring(0, name), book.substring(name));
    readSheets(book, relations);
    for (Relation relation : relations.values()) {
      if (relation.type().endsWith("/sharedStrings") && parts.containsKey(relation.part())) {
        readSharedTexts(relation.part());
      }
    }
  }

  List<Sheet> visibleSheets() {
    return visible;
  }

  /** Rows that are empty are left out. */
  void read(Sheet sheet, Rows rows) throws IOException, XMLStreamException, FormatException {
    try (WorkbookPart xml = open(sheet.part())) {
      int last = 0;
      while (xml.find("row", "sheetData")) {
        String given = xml.attribute("r");
        int number = given.isEmpty() ? last + 1 : number(given);
        if (number <= last || number > LAST_ROW) {
          throw new IllegalArgumentException("a row is out of order, or past row " + LAST_ROW);
        }
        last = number;
        SortedMap<Integer, String> cells = cells(xml, number);
        if (!cells.isEmpty() && !rows.take(number, cells)) {
          return;
        }
      }
    }
  }

  private SortedMap<Integer, String> cells(WorkbookPart xml, int row) throws XMLStreamException {
    SortedMap<Integer, String> cells = new TreeMap<>();
    int column = 0;
    while (xml.find("c", "row")) {
      String place = xml.attribute("r");
      column = place.isEmpty() ? column + 1 : column(place);
      String text = shown(xml.attribute("t"), xml.text(), row);
      if (!text.isEmpty()) {
        if (column < 1 || column > LAST_COLUMN) {
          throw new IllegalArgumentException("row " + row + " has a cell outside columns A to XFD");
        }
        count(text);
        cells.put(column, text);
      }
    }
    return cells;
  }

  private String shown(String type, String value, int row) {
    return switch (value.isEmpty() ? "" : type) {
      case "s" -> sharedText(number(value), row);
      case "b" -> String.valueOf(number(value) == 1);
      default -> value;
    };
  }

  private String sharedText(int index, int row) {
    if (index < 0 || index >= shared.size()) {
      throw new IllegalArgumentException("row " + row + " refers to a text that is missing");
    }
    return shared.get(index);
  }

  /** The column, counted from 1, of a cell such as {@code AB12}. */
  private static int column(String place) {
    int column = 0;
    for (int at = 0; at < place.length() && column <= LAST_COLUMN; at++) {
      char letter = Character.toUpperCase(place.charAt(at));
      column = letter >= 'A' && letter <= 'Z' ? column * 26 + letter - 'A' + 1 : column;
    }
    return column;
  }

  /** Negative if the text is no number that a workbook could mean. */
  private static int number(String text) {
    try {
      return Integer.parseInt(text.strip());
    } catch (NumberFormatException e) {
      return -1;
    }
  }

  private void count(String text) {
    characters += text.length();
    requireAtMost(MOST_CHARACTERS, characters, "characters");
  }

  private void readSheets(String book, Map<String, Relation> relations)
      throws IOException, XMLStreamException {
    try (WorkbookPart xml = open(book)) {
      while (xml.find("sheet", "sheets")) {
        Relation relation = relations.get(xml.attribute("id"));
        if (relation == null) {
          throw new IllegalArgumentException("a worksheet is missing");
        }
        if (List.of("", "visible").contains(xml.attribute("state"))) {
          String name = xml.attribute("name");
          requireAtMost(LONGEST_NAME, name.length(), "characters in a worksheet's name");
          visible.add(new Sheet(name, relation.part()));
          requireAtMost(MOST_SHEETS, visible.size(), "worksheets");
        }
      }
    }
  }

  private void readSharedTexts(String part) throws IOException, XMLStreamException {
    try (WorkbookPart xml = open(part)) {
      while (xml.find("si", "sst")) {
        String text = xml.text();
        count(text);
        shared.add(text);
        requireAtMost(MOST_SHARED_TEXTS, shared.size(), "different texts");
      }
    }
  }

  /** The parts that one refers to, by their IDs. */
  private Map<String, Relation> relations(String folder, String name)
      throws IOException, XMLStreamException {
    Map<String, Relation> relations = new HashMap<>();
    String part = folder + "_rels/" + name + ".rels";
    if (parts.containsKey(part)) {
      try (WorkbookPart xml = open(part)) {
        while (xml.find("Relationship", "Relationships")) {
          Relation relation =
              new Relation(xml.attribute("Type"), resolve(folder, xml.attribute("Target")));
          count(xml.attribute("Id") + relation);
          relations.put(xml.attribute("Id"), relation);
          requireAtMost(10 * MOST_SHEETS, relations.size(), "parts");
        }
      }
    }
    return relations;
  }

  private static String resolve(String folder, String target) {
    String path = target.replace('\\', '/');
    return (path.startsWith("/") ? path : folder + path)
        .replace("/./", "/")
        .replaceAll("/[^/]++/\\.\\./", "/");
  }

  private WorkbookPart open(String part) throws IOException, XMLStreamException {
    ZipEntry entry = parts.get(part);
    if (entry == null) {
      throw new IllegalArgumentException("the workbook is not whole: " + part + " is missing");
    }
    // Counted each time, since many worksheets can name one part.
    unpacked += Math.min(entry.getSize(), Integer.MAX_VALUE);
    requireAtMost(MAX_UNPACKED_MEBIBYTES, unpacked >> 20, "MiB when unpacked");
    return new WorkbookPart(zip.getInputStream(entry), entry.getSize());
  }

  private static void requireAtMost(int most, long count, String things) {
    if (count > most) {
      throw new IllegalArgumentException(
          "the workbook has more than the limit of " + most + " " + things);
    }
  }
}
