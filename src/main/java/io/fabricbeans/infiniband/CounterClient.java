package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.PathRecord;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Lid;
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
  private boolean administratorSilent;

  CounterClient(LocalEnd local, InstantSource clock, List<CounterGroup> groups) {
    this.local = local;
    this.clock = clock;
    this.groups = groups;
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
            .pathTo(lid)
            .onlyIf(
                () ->
                    local.knowsAdministrator()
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
      if (endpoint.counterAddress == null) {
        endpoint.counterAddress = local.generalAddress(lid, endpoint.serviceLevel);
      }
      this.address = endpoint.counterAddress;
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

    /** Reads all of a port's counters, in one request where the agent can. */
    void read(MappedPort port, Consumer<CounterSample> done, Consumer<Failure> failed) {
      CounterPlan used = requireNonNull(plan);
      readPart(port, used, 0, new long[used.layout().counters().size()], done, failed);
    }

    private void readPart(
        MappedPort port,
        CounterPlan used,
        int index,
        long[] values,
        Consumer<CounterSample> done,
        Consumer<Failure> failed) {
      CounterPlan.Part part = used.parts().get(index);
      send(
          request(part.group, port, List.of()),
          reply -> {
            part.read(reply, values);
            if (index + 1 < used.parts().size()) {
              readPart(port, used, index + 1, values, done, failed);
            } else {
              done.accept(new CounterSample(used.layout(), values, clock.millis()));
            }
          },
          failure -> {
            if (part.group.isLacking(failure)) {
              adopt(used.without(part.group));
              read(port, done, failed);
            } else {
              failed.accept(failure);
            }
          });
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
      int number = port.id.number();
      // The mlx5 driver's own agent does not echo the port. An adapter has just one at its LID.
      int unechoed = endpoint.node.isSwitch() ? number : 0;
      return request(group.madClass(), group.attribute())
          .with(
              mad -> {
                Block data = mad.data().set(group.portSelect(), number);
                for (int index = 0; index < selects.size(); index++) {
                  data.set(selects.get(index), 1);
                }
              })
          .expecting(
              reply -> {
                int echoed = reply.get(group.portSelect());
                return echoed == number || echoed == unechoed;
              });
    }

    private Request request(MadClass madClass, Attribute attribute) {
      // A redirect holds for one class.
      MadAddress to =
          madClass == MadClass.PERFORMANCE
              ? address
              : local.generalAddress(lid, endpoint.serviceLevel);
      return Request.addressed(endpoint.node.target, madClass, to, attribute)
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
                      endpoint.counterAddress = address;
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
