package io.fabricbeans.state;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The current row of a query. A value that makes no sense throws an unchecked exception. */
public final class Row {
  private final ResultSet results;

  Row(ResultSet results) {
    this.results = results;
  }

  /** The value that a stored name stands for. */
  public static <T> T known(String name, Function<String, Optional<T>> parser) {
    return parser
        .apply(name)
        .orElseThrow(() -> new IllegalArgumentException("unknown value " + name));
  }

  /** The items of a list that was joined with spaces. */
  public static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
  }

  public String text(String column) throws SQLException {
    return requireNonNull(results.getString(column), column);
  }

  public @Nullable String optionalText(String column) throws SQLException {
    return results.getString(column);
  }

  public <T> @Nullable T optional(String column, Function<String, T> parser) throws SQLException {
    String text = results.getString(column);
    return text == null ? null : parser.apply(text);
  }

  public long number(String column) throws SQLException {
    return results.getLong(column);
  }

  public int integer(String column) throws SQLException {
    return Math.toIntExact(number(column));
  }

  public boolean flag(String column) throws SQLException {
    return number(column) != 0;
  }

  public byte[] bytes(String column) throws SQLException {
    return requireNonNull(results.getBytes(column), column);
  }

  public Guid guid(String column) throws SQLException {
    return parseGuid(text(column));
  }

  public static Guid parseGuid(String text) {
    return known(text, Guid::parse);
  }

  public PortId port() throws SQLException {
    return new PortId(guid("guid"), integer("port"));
  }

  public PortId peer() throws SQLException {
    return new PortId(guid("peer_guid"), integer("peer_port"));
  }

  @Nullable PortId optionalPort() throws SQLException {
    return results.getString("guid") == null ? null : port();
  }

  /** A list that was stored as {@link #joined} gives it. */
  List<PortId> ports(String column) throws SQLException {
    return words(text(column)).stream()
        .flatMap(key -> Subject.parse(key).ports().stream())
        .toList();
  }

  static String joined(Collection<PortId> ports) {
    return ports.stream().map(port -> Subject.of(port).key()).collect(Collectors.joining(" "));
  }

  Instant time(String column) throws SQLException {
    return Instant.parse(text(column));
  }

  /** A time of the history, which holds milliseconds. */
  public @Nullable Instant optionalMillis(String column) throws SQLException {
    return optional(column, millis -> Instant.ofEpochMilli(Long.parseLong(millis)));
  }

  /** The history's columns {@code from_ms} and {@code to_ms}. */
  public TimeSpan span() throws SQLException {
    return TimeSpan.ofMillis(number("from_ms"), number("to_ms"));
  }
}
