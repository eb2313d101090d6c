package io.fabricbeans.formats;

import io.fabricbeans.model.Text;

/** Comma-separated values, as spreadsheets read them. */
public final class Csv {
  private Csv() {}

  /**
   * Untrusted text as one cell. The apostrophe keeps a spreadsheet from taking it for a formula.
   */
  public static String cell(String untrusted) {
    String text = Text.oneLine(untrusted).replaceFirst("^(?=[=+@-])", "'");
    return text.matches("[\\w.:/-]*") ? text : '"' + text.replace("\"", "\"\"") + '"';
  }
}
