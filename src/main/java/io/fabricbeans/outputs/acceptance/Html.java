package io.fabricbeans.outputs.acceptance;

import io.fabricbeans.model.Text;
import java.util.Collection;
import java.util.List;

/**
 * Markup that is safe to write. A string gets in only as text, so no name can become an element.
 */
final class Html {
  private final String markup;

  private Html(String markup) {
    this.markup = markup;
  }

  /**
   * An element, such as {@code td.number} for a cell of that class.
   *
   * @param content markup, collections of it, and anything else as text
   */
  static Html tag(String selector, Object... content) {
    String[] parts = selector.split("\\.", 2);
    StringBuilder out = new StringBuilder("<").append(parts[0]);
    out.append(parts.length > 1 ? " class=\"" + parts[1].replace('.', ' ') + "\">" : ">");
    append(out, List.of(content));
    out.append("</").append(parts[0]).append(parts[0].equals("tr") ? ">\n" : ">");
    return new Html(out.toString());
  }

  /** A heading that starts with {@code #} is of a column of numbers. */
  static Html table(String cssClass, List<String> headings, List<Html> rows) {
    List<Html> cells =
        headings.stream()
            .map(each -> each.startsWith("#") ? tag("th.n", each.substring(1)) : tag("th", each))
            .toList();
    return tag("table." + cssClass, tag("thead", tag("tr", cells)), tag("tbody", rows));
  }

  private static void append(StringBuilder out, Object content) {
    if (content instanceof Html html) {
      out.append(html.markup);
    } else if (content instanceof Collection<?> several) {
      several.forEach(each -> append(out, each));
    } else {
      out.append(
          Text.oneLine(content.toString())
              .replace("&", "&amp;")
              .replace("<", "&lt;")
              .replace(">", "&gt;"));
    }
  }

  @Override
  public String toString() {
    return markup;
  }
}
