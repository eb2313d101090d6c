package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.PathRecord;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Lid;
import io.fabricbeans.runtime.SteadyClock;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Talks to performance agents. One lasts for a sweep; what it learns of them stays in the map. */
final class CounterClient {
  private final LocalEnd local;
  private boolean administratorSilent;

  CounterClient(LocalEnd local) {
    this.local = local;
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
        pathTo(lid)
            .then(
                path -> {
                  endpoint.serviceLevel = path.get(PathRecord.SL);
                  addressed.run();
                })
            .otherwise(
                failure -> {
                  administratorSilent |= failure == Failure.SILENT;
                  // A guessed level could deadlock credits. The last known one is no guess.
                  if (endpoint.serviceLevel == Endpoint.UNKNOWN_SL) {
                    failed.accept(Failure.SKIPPED);
                  } else {
                    addressed.run();
                    endpoint.counterAddress = null;
                  }
                }));
  }

  private Request pathTo(Lid destination) {
    Lid source = Objects.requireNonNullElse(local.facts().lid(), destination);
    return local
        .toAdministrator(PathRecord.ATTRIBUTE)
        .onlyIf(() -> local.knowsAdministrator() && !administratorSilent)
        .with(
            mad ->
                mad.set(
                        Mad.COMPONENT_MASK,
                        PathRecord.MATCH_DESTINATION_LID
                            | PathRecord.MATCH_SOURCE_LID
                            | PathRecord.MATCH_REVERSIBLE
                            | PathRecord.MATCH_PATH_COUNT
                            | PathRecord.MATCH_P_KEY)
                    .data()
                    .set(PathRecord.DESTINATION_LID, destination.value())
                    .set(PathRecord.SOURCE_LID, source.value())
                    .set(PathRecord.REVERSIBLE, 1)
                    .set(PathRecord.PATH_COUNT, 1)
                    .set(PathRecord.P_KEY, local.settings().pKey()));
  }

  /** The performance agent at an endpoint's LID. */
  final class Agent {
    final Endpoint endpoint;
    final Lid lid;
    private final BooleanSupplier wanted;
    private MadAddress address;
    private CounterPlan plan = CounterPlan.BASIC;

    private Agent(Endpoint endpoint, Lid lid) {
      this.endpoint = endpoint;
      this.lid = lid;
      this.wanted = () -> !endpoint.cutOff();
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
      Consumer<CounterPlan> learnt =
          offered -> {
            adopt(offered);
            ready.accept(this);
          };
      send(
          request(ClassPortInfo.ATTRIBUTE),
          info -> learnt.accept(CounterPlan.of(info)),
          failure -> {
            if (failure == Failure.UNSUPPORTED) {
              learnt.accept(CounterPlan.BASIC);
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
      readPart(port, plan, 0, new long[plan.layout().counters().size()], done, failed);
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
          request(part.source, port, List.of()),
          reply -> {
            part.read(reply, values);
            if (index + 1 < used.parts().size()) {
              readPart(port, used, index + 1, values, done, failed);
            } else {
              done.accept(new CounterSample(used.layout(), values, SteadyClock.SYSTEM.millis()));
            }
          },
          failure -> {
            if (failure == Failure.UNSUPPORTED && part.source == CounterAttribute.EXTENDED) {
              adopt(used.withoutExtended());
              read(port, done, failed);
            } else {
              failed.accept(failure);
            }
          });
    }

    /** Clears those of the counters that the agent has. */
    void clear(MappedPort port, Set<Counter> counters, Runnable done, Consumer<Failure> failed) {
      clearNext(port, plan.clearing(counters).iterator(), done, failed);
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
          request(clearing.source(), port, clearing.selects()).set(),
          reply -> clearNext(port, rest, done, failed),
          failed);
    }

    private Request request(CounterAttribute source, MappedPort port, List<Field> selects) {
      int number = port.id.number();
      return request(source.attribute())
          .with(
              mad -> {
                Block data = mad.data().set(CounterAttribute.PORT_SELECT, number);
                for (int index = 0; index < selects.size(); index++) {
                  data.set(selects.get(index), 1);
                }
              })
          .expecting(reply -> reply.get(CounterAttribute.PORT_SELECT) == number);
    }

    private Request request(Attribute attribute) {
      return Request.addressed(endpoint.node.target, MadClass.PERFORMANCE, address, attribute)
          .retriedIf(!endpoint.mute)
          .onlyIf(wanted);
    }

    private void send(Request request, Consumer<Block> answered, Consumer<Failure> failed) {
      local.submit(
          request
              .then(
                  reply -> {
                    endpoint.mute = false;
                    if (!Objects.equals(request.address(), address)) {
                      address = request.address();
                      endpoint.counterAddress = address;
                    }
                    answered.accept(reply);
                  })
              .otherwise(failed));
    }
  }
}
