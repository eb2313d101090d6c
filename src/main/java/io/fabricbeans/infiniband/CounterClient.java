package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.DiscardDetails;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.PathRecord;
import io.fabricbeans.infiniband.mad.PortSamplesControl;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.WaitTick;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Talks to performance agents. What it learns of them stays in the map. */
final class CounterClient {
  private final LocalEnd local;
  private final InstantSource clock;
  private final List<CounterGroup> groups;
  private final NarrowTwins twins = new NarrowTwins();
  private final TickReader ticks;
  private boolean administratorSilent;

  CounterClient(LocalEnd local, InstantSource clock, List<CounterGroup> groups) {
    this.local = local;
    this.clock = clock;
    this.groups = groups;
    this.ticks = new TickReader(local, clock);
  }

  List<WaitTick.OfModel> ticks() {
    return ticks.known();
  }

  void beginSweep() {
    administratorSilent = false;
  }

  /** Whether a packet sent to an endpoint's LID can arrive. */
  static boolean isAddressable(Endpoint endpoint) {
    if (endpoint.lid() == null) {
      return false;
    }
    for (MappedPort port : endpoint.ports) {
      if (port.link.active()) {
        return true;
      }
    }
    return endpoint.via == null && endpoint.node.isSwitch();
  }

  /** Spares the paths that are yet to be asked for a timeout each. */
  void administratorIsSilent() {
    administratorSilent = true;
  }

  /** Puts off the next counter request to an endpoint that need not answer them. */
  void putOff(Endpoint endpoint) {
    endpoint.counterBackoff = Backoff.after(endpoint.counterBackoff, clock.millis());
  }

  boolean isPutOff(Endpoint endpoint) {
    return !isDue(endpoint.counterBackoff);
  }

  private boolean isDue(@Nullable Backoff backoff) {
    return backoff == null || backoff.due(clock.millis());
  }

  /** Learns where and how to ask an addressable endpoint, unless that is known. */
  void prepare(Endpoint endpoint, Consumer<Agent> ready, Consumer<Failure> failed) {
    Lid lid = requireNonNull(endpoint.lid());
    Runnable addressed = () -> new Agent(endpoint, lid).introduce(ready, failed);
    Integer fixed = local.settings().serviceLevel();
    if (fixed != null) {
      endpoint.serviceLevel = fixed;
    }
    if (endpoint.counterAddress != null || fixed != null) {
      addressed.run();
      return;
    }
    local.submit(
        local
            .administrator()
            .pathInPartition(local.portGuid(), endpoint.portGuid)
            .onlyIf(
                () ->
                    local.administrator().addressable()
                        && !administratorSilent
                        && !endpoint.cutOff()
                        && isDue(endpoint.pathBackoff))
            .then(
                path -> {
                  endpoint.pathBackoff = null;
                  endpoint.serviceLevel = path.get(PathRecord.SL);
                  addressed.run();
                })
            .otherwise(
                failure -> {
                  administratorSilent |= failure == Failure.SILENT;
                  if (failure == Failure.REFUSED) {
                    // OpenSM may log an error for each path that it refuses.
                    endpoint.pathBackoff = Backoff.after(endpoint.pathBackoff, clock.millis());
                  }
                  // A guessed level could deadlock credits. The last known one is no guess.
                  if (endpoint.serviceLevel == Endpoint.UNKNOWN_SL) {
                    failed.accept(Failure.SKIPPED);
                  } else {
                    addressed.run();
                    endpoint.counterAddress = null;
                  }
                }));
  }

  /** The performance agent at an endpoint's LID. */
  final class Agent {
    final Endpoint endpoint;
    final Lid lid;

    private final BooleanSupplier wanted;
    private final IntSupplier extraRetries;
    private MadAddress address;
    private @Nullable CounterPlan plan;

    private Agent(Endpoint endpoint, Lid lid) {
      this.endpoint = endpoint;
      this.lid = lid;
      this.wanted = () -> !endpoint.cutOff();
      this.extraRetries = endpoint::extraRetries;
      MadAddress known = endpoint.counterAddress;
      this.address = known != null ? known : local.generalAddress(lid, endpoint.serviceLevel);
      rememberAddress();
    }

    /** The endpoint may have got another LID while a reply was on its way. */
    private void rememberAddress() {
      if (lid.equals(endpoint.lid())) {
        endpoint.counterAddress = address;
      }
    }

    /**
     * Call this once the agent has answered, so that silence means that its model lacks the
     * attribute.
     */
    void learnTick() {
      if (endpoint.node.isSwitch()
          && endpoint.bearsUnknownRequests()
          && requireNonNull(plan).layout().has(Counter.XMIT_WAIT)) {
        ticks.ask(
            endpoint.node.hardware,
            () -> request(MadClass.PERFORMANCE, PortSamplesControl.ATTRIBUTE));
      }
    }

    private void introduce(Consumer<Agent> ready, Consumer<Failure> failed) {
      if (endpoint.node.plan != null) {
        plan = endpoint.node.plan;
        ready.accept(this);
        return;
      }
      Consumer<CounterGroup.Claims> learnt =
          claims -> {
            adopt(CounterPlan.of(groups, endpoint.node.hardware, claims));
            ready.accept(this);
          };
      send(
          request(MadClass.PERFORMANCE, ClassPortInfo.ATTRIBUTE),
          info -> learnt.accept(CounterGroup.Claims.of(info)),
          failure -> {
            if (failure == Failure.UNSUPPORTED) {
              learnt.accept(CounterGroup.Claims.NONE);
            } else {
              failed.accept(failure);
            }
          });
    }

    private void adopt(CounterPlan offered) {
      plan = offered;
      endpoint.node.plan = offered;
    }

    /**
     * Reads all of a port's counters, in as few requests as its last sample allows.
     *
     * @param withTwins whether to read the narrow twins also where they are thought to agree
     */
    void read(
        MappedPort port,
        @Nullable CounterSample known,
        boolean withTwins,
        Consumer<CounterSample> done,
        Consumer<Failure> failed) {
      new Reading(port, known, withTwins || twins.wanted(endpoint.node, known), done, failed)
          .readPart(0);
    }

    /** The requests that make one sample. */
    private final class Reading {
      private final CounterPlan used = requireNonNull(plan);
      private final long[] values = new long[used.layout().size()];
      private final MappedPort port;
      private final @Nullable CounterSample known;
      private final boolean withTwins;
      private final Consumer<CounterSample> done;
      private final Consumer<Failure> failed;

      Reading(
          MappedPort port,
          @Nullable CounterSample known,
          boolean withTwins,
          Consumer<CounterSample> done,
          Consumer<Failure> failed) {
        this.port = port;
        this.known = known;
        this.withTwins = withTwins;
        this.done = done;
        this.failed = failed;
      }

      void readPart(int index) {
        List<CounterPlan.Part> parts = used.parts(withTwins);
        CounterPlan.Part part = parts.get(index);
        send(
            request(part.group, port, List.of()),
            reply -> {
              part.read(reply, values);
              if (index + 1 < parts.size()) {
                readPart(index + 1);
              } else {
                finish(used.sample(values, clock.millis()));
              }
            },
            failure -> {
              if (part.group.isLacking(failure)) {
                adopt(used.without(part.group));
                new Reading(port, known, withTwins, done, failed).readPart(0);
              } else {
                failed.accept(failure);
              }
            });
      }

      /** A port is asked why it discards only when its discards have changed. */
      private void finish(CounterSample sample) {
        twins.compare(endpoint.node, sample);
        long discards = known == null ? 0 : known.count(Counter.XMIT_DISCARDS);
        if (sample.count(Counter.XMIT_DISCARDS) == discards || endpoint.node.lacksDiscardReasons) {
          done.accept(withKnownReasons(sample));
          return;
        }
        send(
            request(
                MadClass.PERFORMANCE,
                DiscardDetails.ATTRIBUTE,
                CounterAttribute.PORT_SELECT,
                port,
                List.of()),
            reply ->
                done.accept(
                    used.withReasons(
                        sample,
                        reply.getLong(DiscardDetails.INACTIVE),
                        reply.getLong(DiscardDetails.NEIGHBOR_MTU)
                            + reply.getLong(DiscardDetails.SWITCH_LIFETIME)
                            + reply.getLong(DiscardDetails.HEAD_OF_QUEUE_LIFETIME))),
            failure -> {
              if (failure == Failure.SKIPPED) {
                failed.accept(failure);
              } else {
                endpoint.node.lacksDiscardReasons |= failure == Failure.UNSUPPORTED;
                done.accept(withKnownReasons(sample));
              }
            });
      }

      private CounterSample withKnownReasons(CounterSample sample) {
        return known == null || !known.has(Counter.INACTIVE_DISCARDS)
            ? sample
            : used.withReasons(
                sample, known.value(Counter.INACTIVE_DISCARDS), known.otherDiscards());
      }
    }

    /** Clears those of the counters that the agent has. */
    void clear(MappedPort port, Set<Counter> counters, Runnable done, Consumer<Failure> failed) {
      clearNext(port, requireNonNull(plan).clearing(counters).iterator(), done, failed);
    }

    private void clearNext(
        MappedPort port,
        Iterator<CounterPlan.Clearing> rest,
        Runnable done,
        Consumer<Failure> failed) {
      if (!rest.hasNext()) {
        done.run();
        return;
      }
      CounterPlan.Clearing clearing = rest.next();
      send(
          request(clearing.group(), port, clearing.selects()).set(),
          reply -> clearNext(port, rest, done, failed),
          failed);
    }

    private Request request(CounterGroup group, MappedPort port, List<Field> selects) {
      return request(group.madClass(), group.attribute(), group.portSelect(), port, selects);
    }

    private Request request(
        MadClass madClass,
        Attribute attribute,
        Field portSelect,
        MappedPort port,
        List<Field> selects) {
      int number =
          endpoint.sharesPlanes()
              ? (port.id.number() + Plane.COUNT - 1) / Plane.COUNT
              : port.id.number();
      // The mlx5 driver's own agent does not echo the port. An adapter has just one at its LID.
      int unechoed = endpoint.node.isSwitch() ? number : 0;
      return request(madClass, attribute)
          .with(
              mad -> {
                Block data = mad.data().set(portSelect, number);
                for (int index = 0; index < selects.size(); index++) {
                  data.set(selects.get(index), 1);
                }
              })
          .expecting(
              reply -> {
                int echoed = reply.get(portSelect);
                return echoed == number || echoed == unechoed;
              });
    }

    private Request request(MadClass madClass, Attribute attribute) {
      // A redirect holds for one class.
      MadAddress to =
          madClass == MadClass.PERFORMANCE
              ? address
              : local.generalAddress(lid, endpoint.serviceLevel);
      return local
          .addressed(endpoint, madClass, to, attribute)
          .retriedIf(!endpoint.mute && !endpoint.node.aggregationNode)
          .retriedFurther(extraRetries)
          .onlyIf(wanted);
    }

    private void send(Request request, Consumer<Block> answered, Consumer<Failure> failed) {
      local.submit(
          request
              .then(
                  reply -> {
                    endpoint.mute = false;
                    if (request.madClass() == MadClass.PERFORMANCE
                        && !Objects.equals(request.address(), address)) {
                      address = request.address();
                      rememberAddress();
                    }
                    answered.accept(reply);
                  })
              .otherwise(
                  failure -> {
                    endpoint.cutShort += failure == Failure.SKIPPED && request.timedOut() ? 1 : 0;
                    failed.accept(failure);
                  }));
    }
  }
}
