package io.fabricbeans.runtime;

import java.util.Arrays;

/**
 * Columns of numbers. A copy shares each column with its original until it changes it, and a column
 * of zeros takes no room. An original must not change once it has been copied.
 */
public final class Columns {
  public static final int ROWS = 1024;

  private static final long[] ZEROS = new long[ROWS];

  private final long[][] columns;
  private final boolean[] own;

  public Columns(int count) {
    this(new long[count][]);
    Arrays.fill(columns, ZEROS);
  }

  private Columns(long[][] columns) {
    this.columns = columns;
    this.own = new boolean[columns.length];
  }

  public Columns copy() {
    return new Columns(columns.clone());
  }

  public long get(int column, int row) {
    return columns[column][row];
  }

  public void set(int column, int row, long value) {
    if (columns[column][row] != value) {
      if (!own[column]) {
        columns[column] = columns[column].clone();
        own[column] = true;
      }
      columns[column][row] = value;
    }
  }
}
