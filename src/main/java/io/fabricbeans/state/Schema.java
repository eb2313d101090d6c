package io.fabricbeans.state;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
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

  static int version(Sql sql) throws SQLException {
    return Integer.parseInt(sql.single("PRAGMA user_version"));
  }

  /** Runs the steps that are missing, each in one transaction with its version number. */
  static void upgrade(Sql sql) throws SQLException, IOException {
    for (int next = version(sql) + 1; next <= VERSION; next++) {
      try (InputStream step =
          requireNonNull(Schema.class.getResourceAsStream("schema-" + next + ".sql"))) {
        sql.script(new String(step.readAllBytes(), StandardCharsets.UTF_8));
      }
      sql.script("PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + next);
      sql.commit();
    }
  }
}
