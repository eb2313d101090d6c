package io.fabricbeans.app.settings;

import io.fabricbeans.model.Text;
import io.smallrye.config.ConfigValidationException;
import io.smallrye.config.Converters;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfig;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The settings in force. They are read before Quarkus starts, so that every command can have them
 * and a mistake costs one line and not a stack trace.
 */
public final class Configuration {
  /** Every {@code @ConfigMapping} interface. A key that none of them declares is refused. */
  static final List<Class<?>> SETTINGS =
      List.of(
          ServerConfig.class,
          MonitorConfig.class,
          InfinibandConfig.class,
          OmniPathConfig.class,
          LocalConfig.class,
          HistoryConfig.class,
          PassiveConfig.class);

  /** Variables with our prefix that are for the scripts and the tests, and are no settings. */
  private static final Pattern NO_SETTING =
      Pattern.compile("FABRICBEANS_(JAVA_OPTS|CONFIG|HOME|DRAIN_.*|TEST_.*)");

  private static final Pattern KEY = Pattern.compile("fabricbeans\\.[\\w.-]*\\w");
  private static final int ABOVE_BUILT_IN = 200;

  private final Map<String, Assignment> given;
  private final SmallRyeConfig config;

  private Configuration(Map<String, Assignment> given) {
    this.given = given;
    Map<String, String> values = new HashMap<>();
    given.forEach((key, assignment) -> values.put(key, assignment.value()));
    SmallRyeConfigBuilder builder =
        new SmallRyeConfigBuilder()
            .withSources(new PropertiesConfigSource(values, "settings", ABOVE_BUILT_IN))
            .withConverter(
                Boolean.class, ABOVE_BUILT_IN, Converters.newEmptyValueConverter(Values::flag))
            .withConverter(
                Duration.class, ABOVE_BUILT_IN, Converters.newEmptyValueConverter(Values::duration))
            .withConverter(
                Path.class, ABOVE_BUILT_IN, Converters.newEmptyValueConverter(Values::path));
    SETTINGS.forEach(builder::withMapping);
    try {
      config = builder.build();
    } catch (ConfigValidationException e) {
      String problem = e.getProblem(0).getMessage();
      Matcher key = KEY.matcher(problem);
      String reason =
          problem
              .replaceFirst("(?s).*whilst being converted ", "")
              .replaceFirst("SRCFG\\d+: ", "")
              .replaceFirst("(?s)Expected an? (integer|long) value.*", "expected a whole number")
              .replaceFirst("(?s)Expected a (double|float) value.*", "expected a number")
              .replaceFirst("(?s)Cannot convert .* allowed values: ", "expected one of ");
      throw key.find() ? bad(given, key.group(), reason) : new SetupException(reason);
    }
  }

  /**
   * Arguments override the environment, which overrides the file. An empty value is the default.
   */
  public static Configuration load(
      @Nullable Path file, Map<String, String> environment, List<String> arguments) {
    Keys keys = new Keys(SETTINGS);
    List<Assignment> assignments = new ArrayList<>();
    if (file != null) {
      assignments.addAll(Assignment.ofFile(file));
    }
    new TreeMap<>(environment)
        .forEach(
            (variable, value) -> {
              if (variable.startsWith("FABRICBEANS_") && !NO_SETTING.matcher(variable).matches()) {
                ofEnvironment(keys, variable, value).ifPresent(assignments::add);
              }
            });
    arguments.forEach(argument -> assignments.add(Assignment.ofArgument(argument)));
    Map<String, Assignment> given = new HashMap<>();
    for (Assignment assignment : assignments) {
      String unknown = keys.complaint(assignment);
      if (unknown != null) {
        throw new SetupException(unknown);
      }
      given.put(assignment.key(), assignment);
    }
    given.values().removeIf(assignment -> assignment.value().isEmpty());
    return new Configuration(given);
  }

  /**
   * Container platforms inject variables named after each service, such as FABRICBEANS_PORT, or
   * FABRICBEANS_HTTP_PORT=tcp://10.0.0.1:8778 for one called fabricbeans-http.
   */
  private static Optional<Assignment> ofEnvironment(Keys keys, String variable, String value) {
    Assignment assignment = Assignment.of(keys.ofVariable(variable), value, variable);
    String unknown =
        variable.endsWith("_PORT") && value.matches("(tcp|udp)://.*")
            ? variable + ": a service's address, and no setting"
            : keys.complaint(assignment);
    if (unknown != null) {
      System.err.println("fabricbeans: warning: " + Text.oneLine(unknown) + " (ignored)");
      return Optional.empty();
    }
    return Optional.of(assignment);
  }

  /** These settings, with another default for one key. */
  public Configuration withDefault(String key, String value) {
    Map<String, Assignment> more = new HashMap<>(given);
    more.putIfAbsent(Assignment.PREFIX + key, Assignment.of(key, value, "default"));
    return new Configuration(more);
  }

  /** One of the interfaces in {@link #SETTINGS}, filled in. */
  public <T> T get(Class<T> settings) {
    return config.getConfigMapping(settings);
  }

  /** Whether the user gave this key, here and below without its prefix. */
  public boolean isSet(String key) {
    return given.containsKey(Assignment.PREFIX + key);
  }

  /** The first key with this start that the user gave. */
  public String firstUnder(String start) {
    return new TreeSet<>(given.keySet())
        .ceiling(Assignment.PREFIX + start)
        .substring(Assignment.PREFIX.length());
  }

  /** The error for a value that cannot be used: where it was given, the key, and the reason. */
  public SetupException bad(String key, String reason) {
    return bad(given, Assignment.PREFIX + key, reason);
  }

  public int within(String key, int value, int least, int most) {
    if (value < least || value > most) {
      throw bad(key, "expected " + least + " to " + most);
    }
    return value;
  }

  public Duration atLeast(String key, Duration value, Duration least) {
    if (value.compareTo(least) < 0) {
      long millis = least.toMillis();
      throw bad(key, "expected at least " + (millis < 1000 ? millis + "ms" : millis / 1000 + "s"));
    }
    return value;
  }

  /** The text of the file that a key names, such as a secret, less the space around it. */
  public String contentOf(String key, Path file) {
    return textOf(key, file).strip();
  }

  private String textOf(String key, Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw bad(key, SetupException.describe(e).replace(file + ": ", ""));
    }
  }

  /** The lines of a file that a setting names, blank ones included. */
  public List<String> linesOf(String key, Path file) {
    return textOf(key, file).lines().toList();
  }

  private static SetupException bad(Map<String, Assignment> given, String key, String reason) {
    Assignment assignment = given.get(key);
    return new SetupException(
        assignment == null
            ? key + ": " + reason
            : "%s: %s=%s: %s"
                .formatted(
                    assignment.origin(), key, Assignment.shorten(assignment.value()), reason));
  }
}
