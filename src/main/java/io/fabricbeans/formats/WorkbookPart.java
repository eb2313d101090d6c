package io.fabricbeans.formats;

import static java.util.Objects.requireNonNullElse;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One XML file inside a workbook, read element by element, within limits. */
final class WorkbookPart implements AutoCloseable {
  /** The parser holds a whole tag or comment in memory. */
  private static final int LONGEST_TAG = 1 << 20;

  /** Excel's own limit. */
  private static final int LONGEST_TEXT = 32_767;

  private static final int DEEPEST = 50;

  private final InputStream in;
  private final XMLStreamReader xml;
  private int sinceLastEvent;
  private long unpacked;

  /** {@code size} is what the zip says that the part unpacks to, which may be a lie. */
  WorkbookPart(InputStream in, long size) throws XMLStreamException {
    this.in = in;
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty("jdk.xml.maxElementDepth", DEEPEST);
    xml =
        factory.createXMLStreamReader(
            new FilterInputStream(in) {
              @Override
              public int read(byte[] into, int from, int most) throws IOException {
                int count = super.read(into, from, most);
                sinceLastEvent += count;
                if (sinceLastEvent > LONGEST_TAG) {
                  throw new IllegalArgumentException(
                      "the workbook has an XML tag of more than 1 MiB");
                }
                unpacked += count;
                if (unpacked > size) {
                  throw new IllegalArgumentException(
                      "the workbook unpacks to more than its stated size");
                }
                return count;
              }
            });
  }

  /**
   * Moves to the next element of this name. Returns false if {@code within} or the file ends first.
   */
  boolean find(String element, String within) throws XMLStreamException {
    while (xml.hasNext()) {
      advance();
      if (xml.isStartElement() && xml.getLocalName().equals(element)) {
        return true;
      }
      if (xml.isEndElement() && xml.getLocalName().equals(within)) {
        return false;
      }
    }
    return false;
  }

  /** An attribute of the element that was just found, or "" if the element lacks it. */
  String attribute(String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  /** The value or text in the cell or shared string just found, without formulas and phonetics. */
  String text() throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    boolean wanted = false;
    for (int depth = 1; depth > 0; ) {
      advance();
      if (xml.isStartElement() && xml.getLocalName().equals("rPh")) {
        find("", "rPh");
      } else if (xml.isStartElement()) {
        depth++;
        wanted = xml.getLocalName().equals("v") || xml.getLocalName().equals("t");
      } else if (xml.isEndElement()) {
        depth--;
        wanted = false;
      } else if (wanted && xml.getEventType() == XMLStreamConstants.CHARACTERS) {
        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
      if (text.length() > LONGEST_TEXT) {
        throw new IllegalArgumentException("a cell has more than " + LONGEST_TEXT + " characters");
      }
    }
    return text.toString();
  }

  private void advance() throws XMLStreamException {
    sinceLastEvent = 0;
    xml.next();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
