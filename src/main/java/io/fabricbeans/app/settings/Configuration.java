package io.fabricbeans.app.settings;

import io.fabricbeans.formats.FormatException;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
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
          NotifyConfig.class,
          PassiveConfig.class);

  /** The origin of a value that the user did not give. */
  public static final String DEFAULT = "default";

  private static final Pattern ADDRESS =
      Pattern.compile("(?i)^(fabricbeans\\.)?(listen|http\\.port|tls\\.certificate-file)[=:\\s]");

  private static final Pattern KEY = Pattern.compile("fabricbeans\\.[\\w.-]*\\w");
  private static final int ABOVE_BUILT_IN = 200;

  private final SettingSources sources;
  private final Map<String, Assignment> given;
  private final SmallRyeConfig config;

  private Configuration(SettingSources sources, Map<String, Assignment> given) {
    this.sources = sources;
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
    return read(new SettingSources(file, environment, arguments, List.of()), entry -> true);
  }

  /** The same with only those lines of the file that say where the daemon listens. */
  public static Configuration loadAddress(
      @Nullable Path file, Map<String, String> environment, List<String> arguments) {
    return read(new SettingSources(file, environment, arguments, List.of()), ADDRESS.asPredicate());
  }

  private static Configuration read(SettingSources sources, Predicate<String> entries) {
    return new Configuration(sources, sources.read(new Keys(SETTINGS), entries));
  }

  /** What the same file, environment and arguments give now. */
  public Configuration reread() {
    return read(sources, entry -> true);
  }

  /** These settings, with another default for one key. */
  public Configuration withDefault(String key, String value) {
    Assignment preset = Assignment.of(key, value, DEFAULT);
    Map<String, Assignment> more = new HashMap<>(given);
    more.putIfAbsent(preset.key(), preset);
    return new Configuration(sources.withDefault(preset), more);
  }

  /** These settings, but for the chosen keys, which are as in {@code other}. */
  public Configuration taking(Configuration other, Predicate<String> chosen) {
    Map<String, Assignment> mixed = new HashMap<>(given);
    mixed.keySet().removeIf(key -> chosen.test(Assignment.bare(key)));
    other.given.values().stream()
        .filter(each -> chosen.test(Assignment.bare(each.key())))
        .forEach(each -> mixed.put(each.key(), each));
    return new Configuration(sources, mixed);
  }

  /** Every key that is given or has a fixed default, with its value as it may be shown. */
  public SortedMap<String, String> values() {
    SortedMap<String, String> values = new TreeMap<>();
    for (String key : new Keys(SETTINGS).all()) {
      String value = key.contains("*") ? null : config.getConfigValue(key).getRawValue();
      if (value != null && !value.isEmpty()) {
        values.put(Assignment.bare(key), value);
      }
    }
    given.forEach((key, each) -> values.put(Assignment.bare(key), each.shown()));
    return values;
  }

  /** Where a key was given: a file and line, {@code --set}, a variable, or {@link #DEFAULT}. */
  public String origin(String key) {
    Assignment assignment = given.get(Assignment.PREFIX + key);
    return assignment == null ? DEFAULT : assignment.origin();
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
    return Assignment.bare(new TreeSet<>(given.keySet()).ceiling(Assignment.PREFIX + start));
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

  /** Makes something of a setting's value. */
  public interface Maker<T> {
    T make() throws IOException, FormatException;
  }

  /** What is made of a key's value. If the maker refuses the value, the error names the key. */
  public <T> T checked(String key, Maker<T> maker) {
    try {
      return maker.make();
    } catch (IOException e) {
      throw bad(key, SetupException.reason(e));
    } catch (FormatException | IllegalArgumentException e) {
      throw bad(key, String.valueOf(e.getMessage()));
    }
  }

  /** The text of the file that a key names, such as a secret, less the space around it. */
  public String contentOf(String key, Path file) {
    return textOf(key, file).strip();
  }

  private String textOf(String key, Path file) {
    return checked(key, () -> new String(Files.readAllBytes(file), StandardCharsets.UTF_8));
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
                    assignment.origin(), key, Assignment.shorten(assignment.shown()), reason));
  }
}
