package io.fabricbeans.state;

import java.io.IOException;
import java.sql.SQLException;

/**
 * The steps from an empty database to the present version: {@code schema-N.sql} makes version N of
 * version N - 1. A step that has been released never changes.
 */
final class Schema {
  static final int VERSION = 3;

  /** "fbea" in ASCII, which tells our database from another program's. */
  static final int APPLICATION_ID = 0x66626561;

  private Schema() {}

  static void upgrade(Sql sql) throws SQLException, IOException {
    if (sql.version() == 0) {
      // This is committed with the first step.
      sql.script("PRAGMA application_id = " + APPLICATION_ID);
    }
    sql.upgrade(Schema.class, VERSION);
  }
}
