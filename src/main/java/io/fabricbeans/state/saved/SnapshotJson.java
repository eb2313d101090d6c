package io.fabricbeans.state.saved;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.fabricbeans.health.Range;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FecBlocks;
import io.fabricbeans.model.FecHistogram;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.snapshot.counters.Increase;
import io.fabricbeans.snapshot.physical.SymbolErrors;
import io.fabricbeans.snapshot.physical.Timed;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How values are written in a snapshot file. A record is an object with a member for each component
 * that is not null, so the names of components and of enum constants are stored names.
 */
final class SnapshotJson {
  /** Records that are written as arrays, since a fabric has millions of them. */
  static final List<Class<?>> AS_ARRAYS =
      List.of(
          Timed.class, BitErrors.class, Increase.class, FecBlocks.class, SymbolErrors.Span.class);

  /** Values that many ports have alike, of which a file spells each out once. */
  static final List<Class<?>> SHARED =
      List.of(
          LinkStatus.class,
          LinkRate.class,
          Speed.class,
          ModuleSensors.Alarms.class,
          PKeyTable.class,
          SavedCounters.Layout.class);

  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
  @JsonSubTypes({
    @JsonSubTypes.Type(Subject.OfFabric.class),
    @JsonSubTypes.Type(Subject.OfHost.class),
    @JsonSubTypes.Type(Subject.OfNode.class),
    @JsonSubTypes.Type(Subject.OfPort.class),
    @JsonSubTypes.Type(Subject.OfCable.class)
  })
  private interface Subjects {}

  /** The members of a {@link ModuleSensors}. */
  record Sensors(
      @Nullable Double celsius,
      @Nullable Double volts,
      List<Double> rxDbm,
      List<Double> txDbm,
      ModuleSensors.Alarms alarms) {
    static Sensors of(ModuleSensors module) {
      return new Sensors(
          module.temperatureCelsius(),
          module.volts(),
          module.rxPowerDbm(),
          module.txPowerDbm(),
          module.alarms());
    }

    ModuleSensors module() {
      return new ModuleSensors(celsius, volts, rxDbm, txDbm, alarms);
    }
  }

  private interface Reading<T> {
    T from(JsonParser in, DeserializationContext context) throws IOException;
  }

  interface Writing<T> {
    void to(T value, JsonGenerator out, SerializerProvider provider) throws IOException;
  }

  private SnapshotJson() {}

  /** A mapper for one file, since it remembers the shared values that it has met. */
  static JsonMapper forOneFile() {
    JsonMapper plain = builder().build();
    SimpleModule sharing = new SimpleModule("sharing");
    SHARED.forEach(type -> share(sharing, type, plain));
    return builder().addModule(sharing).build();
  }

  private static JsonMapper.Builder builder() {
    JsonMapper.Builder builder =
        JsonMapper.builder()
            .visibility(PropertyAccessor.ALL, Visibility.NONE)
            .visibility(PropertyAccessor.FIELD, Visibility.ANY)
            .visibility(PropertyAccessor.CREATOR, Visibility.ANY)
            .defaultPropertyInclusion(
                JsonInclude.Value.construct(
                    JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .disable(
                SerializationFeature.FAIL_ON_EMPTY_BEANS,
                SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .annotationIntrospector(new Nullness())
            .addMixIn(Subject.class, Subjects.class)
            .addModule(values());
    for (Class<?> type : AS_ARRAYS) {
      builder.withConfigOverride(
          type, each -> each.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)));
    }
    return builder;
  }

  private static SimpleModule values() {
    SimpleModule module = new SimpleModule("values");
    text(module, Guid.class, Guid::toString, text -> guid(text, text.length()));
    text(module, PortId.class, PortId::toString, SnapshotJson::port);
    text(module, Instant.class, Instant::toString, Instant::parse);
    text(module, Duration.class, Duration::toString, Duration::parse);
    text(module, Range.class, Range::toString, Range::parse);
    Map<String, Counter> counters = new HashMap<>();
    Function<String, Counter> counter =
        text ->
            counters.computeIfAbsent(
                text, label -> Counter.parse(label).orElseThrow(() -> unknown(label)));
    text(module, Counter.class, Counter::label, counter);
    // Jackson's own reading of these arrays would take most of the time that opening takes.
    module.addDeserializer(BitErrors.class, deserializer(SnapshotJson::bitErrors));
    module.addDeserializer(Increase.class, deserializer((in, context) -> increase(in, counter)));
    text(module, Kind.class, kind -> kind.check() + " " + kind.label(), SnapshotJson::kind);
    as(module, Lid.class, Integer.class, Lid::value, Lid::new);
    as(module, ModuleSensors.class, Sensors.class, Sensors::of, Sensors::module);
    as(
        module,
        FecHistogram.class,
        long[].class,
        histogram -> histogram.counts().stream().mapToLong(count -> count).toArray(),
        FecHistogram::new);
    return module;
  }

  /**
   * Of the text's first {@code length} characters. {@link Guid#parse} is for what users type, and
   * slow.
   */
  private static Guid guid(String text, int length) {
    if (length != 18 || !text.startsWith("0x")) {
      throw unknown(text);
    }
    return new Guid(HexFormat.fromHexDigitsToLong(text, 2, length));
  }

  private static PortId port(String text) {
    int bracket = text.indexOf('[');
    Guid node = guid(text, bracket);
    int number = Integer.parseInt(text, bracket + 1, text.length() - 1, 10);
    if (number < 0 || number > SnapshotLines.MOST_PORTS_OF_A_NODE) {
      throw unknown(text);
    }
    return new PortId(node, number);
  }

  private static BitErrors bitErrors(JsonParser in, DeserializationContext context)
      throws IOException {
    return ended(in, new BitErrors(number(in), number(in), number(in), number(in), number(in)));
  }

  private static Increase increase(JsonParser in, Function<String, Counter> counter)
      throws IOException {
    in.nextToken();
    return ended(in, new Increase(counter.apply(in.getText()), number(in), number(in)));
  }

  private static long number(JsonParser in) throws IOException {
    in.nextToken();
    return in.getLongValue();
  }

  private static <T> T ended(JsonParser in, T value) throws IOException {
    if (in.nextToken() != JsonToken.END_ARRAY) {
      throw unknown(in.getText());
    }
    return value;
  }

  private static Kind kind(String text) {
    String[] words = text.split(" ", 2);
    return Kind.named(words[0], words[words.length - 1]).orElseThrow(() -> unknown(text));
  }

  private static IllegalArgumentException unknown(String text) {
    return new IllegalArgumentException("'%.60s' has no meaning here".formatted(text));
  }

  private static <T> void text(
      SimpleModule module, Class<T> type, Function<T, String> show, Function<String, T> parse) {
    bind(
        module,
        type,
        (value, out, provider) -> out.writeString(show.apply(value)),
        (in, context) -> parse.apply(in.getText()));
    module.addKeySerializer(
        type, serializer((value, out, provider) -> out.writeFieldName(show.apply(value))));
    module.addKeyDeserializer(
        type,
        new KeyDeserializer() {
          @Override
          public T deserializeKey(String key, DeserializationContext context) {
            return parse.apply(key);
          }
        });
  }

  private static <T, S> void as(
      SimpleModule module,
      Class<T> type,
      Class<S> stored,
      Function<T, S> store,
      Function<S, T> load) {
    // Looking a deserializer up costs more than using it.
    AtomicReference<JsonDeserializer<Object>> inner = new AtomicReference<>();
    bind(
        module,
        type,
        (value, out, provider) -> provider.defaultSerializeValue(store.apply(value), out),
        (in, context) -> {
          if (inner.get() == null) {
            inner.set(context.findRootValueDeserializer(context.constructType(stored)));
          }
          return load.apply(stored.cast(requireNonNull(inner.get()).deserialize(in, context)));
        });
  }

  /** The first time a value is {@code [ID, VALUE]}, and after that just its ID. */
  private static <T> void share(SimpleModule module, Class<T> type, JsonMapper plain) {
    Map<T, Integer> written = new HashMap<>();
    Map<Integer, T> read = new HashMap<>();
    bind(
        module,
        type,
        (value, out, provider) -> {
          Integer id = written.putIfAbsent(value, written.size());
          if (id == null) {
            plain.writeValue(out, List.of(written.size() - 1, value));
          } else {
            out.writeNumber(id);
          }
        },
        (in, context) -> {
          boolean first = in.hasToken(JsonToken.START_ARRAY);
          int id = first ? in.nextIntValue(-1) : in.getIntValue();
          if (first) {
            in.nextToken();
            read.put(id, plain.readValue(in, type));
            in.nextToken();
          }
          T value = read.get(id);
          if (value == null) {
            throw unknown("" + id);
          }
          return value;
        });
  }

  private static <T> void bind(
      SimpleModule module, Class<T> type, Writing<T> writing, Reading<T> reading) {
    module.addSerializer(type, serializer(writing));
    module.addDeserializer(type, deserializer(reading));
  }

  private static <T> JsonDeserializer<T> deserializer(Reading<T> reading) {
    return new JsonDeserializer<>() {
      @Override
      public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
        return reading.from(in, context);
      }
    };
  }

  static <T> JsonSerializer<T> serializer(Writing<T> writing) {
    return new JsonSerializer<>() {
      @Override
      public void serialize(T value, JsonGenerator out, SerializerProvider provider)
          throws IOException {
        writing.to(value, out, provider);
      }
    };
  }

  /** Refuses a file that leaves out what cannot be null. */
  private static final class Nullness extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1L;

    @Override
    public JsonSetter.Value findSetterInfo(Annotated member) {
      if (!(member instanceof AnnotatedParameter parameter)
          || !parameter.getDeclaringClass().isRecord()) {
        return super.findSetterInfo(member);
      }
      RecordComponent component =
          parameter.getDeclaringClass().getRecordComponents()[parameter.getIndex()];
      boolean optional = component.getAnnotatedType().isAnnotationPresent(Nullable.class);
      return JsonSetter.Value.forValueNulls(optional ? Nulls.DEFAULT : Nulls.FAIL, Nulls.FAIL);
    }
  }
}
