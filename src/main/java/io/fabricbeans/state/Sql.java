package io.fabricbeans.state;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** One connection, always in a transaction. Closing it undoes what was not committed. */
public final class Sql implements AutoCloseable {
  private static final int BUSY_MILLIS = 1000;

  /** Takes the rows of a query one by one. */
  public interface RowHandler {
    void accept(Row row) throws SQLException;
  }

  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  private Sql(Connection connection) throws SQLException {
    this.connection = connection;
    connection.setAutoCommit(false);
  }

  /** Opens a file that exists. */
  public static Sql open(Path file) throws SQLException {
    // As a URI, so that a question mark in a folder's name starts no options.
    return new Sql(connect(file.toUri().toString()));
  }

  public static Sql inMemory() throws SQLException {
    return new Sql(connect(":memory:"));
  }

  static Sql copyInMemory(Path file) throws SQLException {
    Connection memory = connect(":memory:");
    try {
      require(
          memory
              .unwrap(SQLiteConnection.class)
              .getDatabase()
              .restore("main", file.toString(), null));
      return new Sql(memory);
    } catch (SQLException e) {
      memory.close();
      throw e;
    }
  }

  /** Copies the database to a new file, as this transaction sees it. */
  public void copyTo(Path file) throws SQLException {
    require(
        connection
            .unwrap(SQLiteConnection.class)
            .getDatabase()
            .backup("main", file.toUri().toString(), null));
  }

  private static void require(int code) throws SQLException {
    if (code != SQLiteErrorCode.SQLITE_OK.code) {
      throw new SQLException(SQLiteErrorCode.getErrorCode(code).message, null, code);
    }
  }

  /** Runs statements that take no values. */
  public void script(String statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(statements);
    }
  }

  /**
   * Takes the database to the {@code latest} version. Each step is a resource {@code schema-N.sql}
   * beside {@code owner}, and runs in one transaction with its version number.
   */
  public void upgrade(Class<?> owner, int latest) throws SQLException, IOException {
    for (int next = version() + 1; next <= latest; next++) {
      try (InputStream step =
          requireNonNull(owner.getResourceAsStream("schema-" + next + ".sql"))) {
        script(new String(step.readAllBytes(), StandardCharsets.UTF_8));
      }
      script("PRAGMA user_version = " + next);
      commit();
    }
  }

  public int version() throws SQLException {
    return (int) number("PRAGMA user_version");
  }

  /** Returns how many rows it met. */
  public int update(String statement, @Nullable Object... values) throws SQLException {
    return bind(statement, values).executeUpdate();
  }

  /** Writes a row, with a value for each column, in place of any with the same key. */
  public void put(String table, @Nullable Object... values) throws SQLException {
    update("REPLACE INTO " + table + " VALUES (?" + ",?".repeat(values.length - 1) + ")", values);
  }

  /** Deletes the row of a table whose key is a fabric and a port. */
  void remove(String table, String fabric, PortId port) throws SQLException {
    update(
        "DELETE FROM " + table + " WHERE fabric = ? AND guid = ? AND port = ?",
        fabric,
        port.node(),
        port.number());
  }

  /** Deletes one fabric's rows of a table. */
  void clear(String table, String fabric) throws SQLException {
    update("DELETE FROM " + table + " WHERE fabric = ?", fabric);
  }

  /** A row of which the handler can make no sense ends it with an {@link SQLDataException}. */
  public void query(String statement, RowHandler handler, Object... values) throws SQLException {
    try (ResultSet results = bind(statement, values).executeQuery()) {
      Row row = new Row(results);
      while (results.next()) {
        try {
          handler.accept(row);
        } catch (RuntimeException e) {
          throw new SQLDataException(requireNonNullElse(e.getMessage(), e.toString()), e);
        }
      }
    }
  }

  /** Reads one fabric's rows of a table, in the order of their keys. */
  public void each(String table, String fabric, RowHandler handler) throws SQLException {
    query("SELECT * FROM " + table + " WHERE fabric = ? ORDER BY 2, 3", handler, fabric);
  }

  /** The first answer of a query that has one. */
  public String single(String statement, Object... values) throws SQLException {
    try (ResultSet results = bind(statement, values).executeQuery()) {
      results.next();
      return results.getString(1);
    }
  }

  /** The same for a number. */
  public long number(String statement, Object... values) throws SQLException {
    return Long.parseLong(single(statement, values));
  }

  public void commit() throws SQLException {
    connection.commit();
  }

  public void rollback() throws SQLException {
    connection.rollback();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private static Connection connect(String name) throws SQLException {
    SqliteLibrary.load();
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setBusyTimeout(BUSY_MILLIS);
    config.setGetGeneratedKeys(false);
    return config.createConnection("jdbc:sqlite:" + name);
  }

  private PreparedStatement bind(String text, @Nullable Object... values) throws SQLException {
    PreparedStatement statement = prepared.get(text);
    if (statement == null) {
      statement = connection.prepareStatement(text);
      prepared.put(text, statement);
    }
    for (int i = 0; i < values.length; i++) {
      Object value = values[i];
      boolean asText = value instanceof Guid || value instanceof Instant;
      statement.setObject(i + 1, asText ? String.valueOf(value) : value);
    }
    return statement;
  }
}
