package io.fabricbeans.state.saved;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FecHistogram;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.state.saved.SnapshotLines.LineKind;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Holds the stored format. {@code -Dsnapshot.update} rewrites the list of members, and makes the
 * sample of a new version. A released version's sample never changes.
 */
class SnapshotFormatTest {
  private static final Path MEMBERS = Path.of("docs/snapshot-members.txt");
  private static final Path SAMPLES = Path.of("src/test/resources/io/fabricbeans/state/saved");
  private static final boolean UPDATE = System.getProperty("snapshot.update") != null;

  /** These are written as one text or number, which docs/internals/snapshot-format.md describes. */
  private static final Set<Class<?>> PLAIN =
      Set.of(Guid.class, PortId.class, Lid.class, Counter.class, Kind.class);

  private final Map<String, String> types = new TreeMap<>();

  @Test
  void theListOfMembersIsWhatIsWritten() throws IOException {
    StringBuilder text =
        new StringBuilder(
            "The members of snapshot format "
                + SnapshotFile.VERSION
                + ". See internals/snapshot-format.md. One with a ? may be absent.\n\n");
    for (LineKind kind : LineKind.values()) {
      text.append("line ").append(kind.label()).append(": ").append(name(kind.type())).append('\n');
    }
    types.forEach((name, members) -> text.append('\n').append(name).append(members));
    if (UPDATE) {
      Files.writeString(MEMBERS, text + "\n");
    }
    assertThat(text + "\n")
        .as("stored names have changed: see docs/internals/snapshot-format.md#later-releases")
        .isEqualTo(Files.readString(MEMBERS));
  }

  @Test
  void aFileOfTheFirstVersionOpensWithItsFindings() throws Exception {
    Path newest = SAMPLES.resolve("version-" + SnapshotFile.VERSION + ".snapshot");
    if (UPDATE && !Files.exists(newest)) {
      try (Watch watch = new Watch().start()) {
        SnapshotFile.save(SampleFabric.on(watch), "0.3.0", newest);
      }
    }

    SavedFabric saved = SnapshotFile.read(SAMPLES.resolve("version-1.snapshot"));

    assertThat(saved.snapshot().topology().nodes()).hasSize(18);
    assertThat(saved.snapshot().counters().total(Watch.TREE.downlink(5), Counter.SYMBOL_ERRORS))
        .isEqualTo(500);
    assertThat(saved.snapshot().interventions().silences())
        .extracting(Silence::reason)
        .containsExactly("recabling");
    assertThat(
            SnapshotFileTest.verdicts(saved.verdicts()).stream()
                .flatMap(Verdict::findings)
                .map(Finding::kind))
        .contains(Kind.DOWN, Kind.ERRORS)
        .extracting(Kind::check)
        .contains("signal", "hardware");
  }

  private String name(Type type) {
    if (type instanceof ParameterizedType generic) {
      return name(generic.getRawType())
          + Stream.of(generic.getActualTypeArguments())
              .map(this::name)
              .collect(Collectors.joining(", ", "<", ">"));
    }
    if (!(type instanceof Class<?> given)) {
      return type.getTypeName();
    }
    Class<?> stored =
        given == ModuleSensors.class
            ? SnapshotJson.Sensors.class
            : given == FecHistogram.class ? long[].class : given;
    String name =
        stored
            .getTypeName()
            .replaceAll(".*\\.(SnapshotLines\\$|SnapshotJson\\$)?", "")
            .replace('$', '.');
    boolean described = stored.isRecord() || stored.isEnum() || stored.isSealed();
    if (described && !PLAIN.contains(stored) && types.putIfAbsent(name, "") == null) {
      types.put(name, members(stored));
    }
    return name;
  }

  private String members(Class<?> type) {
    if (type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .map(each -> ((Enum<?>) each).name())
          .sorted()
          .collect(Collectors.joining(" | ", " = ", ""));
    }
    if (!type.isRecord()) {
      return Stream.of(type.getPermittedSubclasses())
          .map(this::name)
          .collect(Collectors.joining(" | ", " = ", ", as its member type says"));
    }
    boolean array = SnapshotJson.AS_ARRAYS.contains(type);
    return Stream.of(type.getRecordComponents())
            .map(this::member)
            .collect(Collectors.joining(", ", array ? " [" : " {", array ? "]" : "}"))
        + (SnapshotJson.SHARED.contains(type) ? ", shared" : "");
  }

  private String member(RecordComponent component) {
    return component.getName()
        + (component.getAnnotatedType().isAnnotationPresent(Nullable.class) ? "?: " : ": ")
        + name(component.getGenericType());
  }
}
