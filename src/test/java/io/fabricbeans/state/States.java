package io.fabricbeans.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.audit.EarlierErrors;
import io.fabricbeans.health.findings.Alert;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.partitions.ExpectedKeys;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.TrapRun;
import io.fabricbeans.model.TrapTotals;
import io.fabricbeans.model.Width;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Location;
import io.fabricbeans.snapshot.baseline.Remarks;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.Increase;
import io.fabricbeans.snapshot.counters.IncreaseWindow;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.snapshot.links.Drop;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.links.PortHistories;
import io.fabricbeans.snapshot.links.PortHistory;
import io.fabricbeans.snapshot.physical.DeviceTrial;
import io.fabricbeans.snapshot.physical.KnownCable;
import io.fabricbeans.snapshot.physical.KnownDevice;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stored state to test with. */
final class States {
  static final Instant NOON = Instant.parse("2026-03-01T12:00:00.123Z");
  static final Guid LEAF = new Guid(0xb8599f0300000001L);
  static final Guid HOST = new Guid(0x0002c90300000002L);
  static final PortId LEAF_PORT = new PortId(LEAF, 7);
  static final PortId HOST_PORT = new PortId(HOST, 1);
  static final CounterLayout LAYOUT =
      new CounterLayout(Map.of(Counter.SYMBOL_ERRORS, 16, Counter.XMIT_DATA, 64), 4);

  private States() {}

  /** Something in every table of schema 1. version-1.sql holds the same. */
  static StoredFabric example() {
    Baseline baseline =
        Baseline.of(
            List.of(
                new KnownNode(
                    LEAF,
                    "leaf'; DROP TABLE node; --\né",
                    new Hardware(NodeKind.SWITCH, LEAF, 713, 54000, 40),
                    null),
                new KnownNode(
                    HOST, "007", new Hardware(NodeKind.HCA, HOST, 713, 4123, 1), "node7")),
            List.of(
                new Cable(
                    new Link(LEAF_PORT, HOST_PORT),
                    new LinkRate(Width.X4, Speed.HDR),
                    new LinkRate(Width.X1, Speed.FDR10))));
    PortCounters counters =
        PortCounters.restored(
            new CounterSample(LAYOUT, new long[] {65535, -1}, NOON.toEpochMilli()),
            counter -> counter == Counter.SYMBOL_ERRORS ? 70_000 : Long.MAX_VALUE,
            new IncreaseWindow(List.of(new Increase(Counter.SYMBOL_ERRORS, 1000, 300))),
            Map.of(Counter.SYMBOL_ERRORS, Instant.ofEpochMilli(2000)));
    List<Drop> drops =
        Stream.of(
                Set.of(Drop.Evidence.UNSETTLED, Drop.Evidence.WHILE_FLAPPING),
                Set.of(Drop.Evidence.SWITCH_LOST),
                Set.of(Drop.Evidence.WHOLE_SWITCH),
                Set.of(Drop.Evidence.WHOLE_SWITCH))
            .map(evidence -> new Drop(NOON, NOON, evidence))
            .toList();
    PortId leaf = PortId.ofNode(LEAF);
    return new StoredFabric(
        baseline,
        new CounterTable(Map.of(LEAF_PORT, counters)),
        new LinkHistory(
            new PortHistories(Map.of(LEAF_PORT, new PortHistory(true, NOON, 9, 2, false))),
            Map.of(
                new Link(LEAF_PORT, HOST_PORT), drops, new Link(leaf, leaf), drops.subList(2, 3))),
        Managers.remembered(Map.of(new Guid(3), HOST), new Guid(3), NOON, NOON),
        Interventions.NONE
            .withSilences(
                List.of(
                    new Silence(
                        "node7",
                        new Selection(false, Set.of(HOST), Set.of(LEAF_PORT)),
                        "new cable",
                        "op",
                        NOON),
                    new Silence("all", Selection.ALL, "", "op", NOON)))
            .withDisabled(
                List.of(new Interventions.DisabledPort(LEAF_PORT, NOON, "trap policy", true))),
        Map.of(LEAF_PORT, new TrapTotals(60, 54)),
        List.of(),
        OpenFindings.NONE,
        null,
        Duration.ZERO,
        PhysicalTable.EMPTY);
  }

  /** The example with all that schema 2 adds, and a port whose only time is that of its reading. */
  static StoredFabric alarming(Duration clockOffset) {
    StoredFabric base = example();
    PortCounters idle =
        PortCounters.first(new CounterSample(LAYOUT, new long[2], NOON.toEpochMilli()));
    Drop open = new Drop(NOON, null, Set.of(Drop.Evidence.values()));
    Remarks remarks =
        new Remarks(
            true,
            Set.of(LEAF),
            Map.of(HOST, new Location("R'1", "07")),
            Set.of(new Remarks.Tolerated("rail", HOST_PORT)),
            Set.of(new EarlierErrors(LEAF_PORT, Counter.SYMBOL_ERRORS, 65_535)),
            Map.of(HOST_PORT, new ExpectedKeys(new PKeyTable(List.of(0x7FFF, 0x8010)), true)),
            Map.of(LEAF_PORT, HOST_PORT));
    return new StoredFabric(
        base.baseline().with(remarks),
        base.counters().shifted(Duration.ofDays(1)).with(Map.of(HOST_PORT, idle)),
        new LinkHistory(
            new PortHistories(Map.of(HOST_PORT, new PortHistory(true, NOON, 1, 0, true))),
            Map.of(new Link(LEAF_PORT, HOST_PORT), List.of(open))),
        base.managers(),
        base.interventions(),
        base.traps(),
        List.of(
            new TrapRun(LEAF_PORT, TrapKind.LINK_INTEGRITY, 60, NOON.minusSeconds(9), NOON),
            new TrapRun(null, TrapKind.BAD_M_KEY, 2, NOON, NOON)),
        openFindings(),
        NOON,
        clockOffset,
        PhysicalTable.restored(
                Map.of(LEAF, new KnownDevice("31.2014.2084", "MT_0000000063", "MT2'é", null, 3)),
                Map.of(
                    LEAF_PORT,
                        new KnownCable(
                            new CableIdentity("Acme", "P1", "S1", "active cable", 0.5), false),
                    HOST_PORT, new KnownCable(null, true)))
            .withTrials(
                Map.of(
                    new ModelAndFirmware(0x2C9, 54_002, "31.2014.2084"),
                    new DeviceTrial(LEAF, NOON, DeviceTrial.Outcome.RESTARTED))));
  }

  static StoredFabric withOffset(StoredFabric state, Duration clockOffset) {
    return new StoredFabric(
        state.baseline(),
        state.counters(),
        state.history(),
        state.managers(),
        state.interventions(),
        state.traps(),
        state.trapRuns(),
        state.findings(),
        state.savedAt(),
        clockOffset,
        state.physical());
  }

  /** Ports 1 to {@code count} of the leaf, whose counters all stand at {@code value}. */
  static CounterTable ports(int count, long value) {
    return new CounterTable(
        IntStream.rangeClosed(1, count)
            .boxed()
            .collect(Collectors.toMap(port -> new PortId(LEAF, port), port -> reading(value))));
  }

  static PortCounters reading(long value) {
    return PortCounters.first(new CounterSample(LAYOUT, new long[] {value, value}, value));
  }

  static StoredFabric with(CounterTable counters, Interventions interventions) {
    return new StoredFabric(
        Baseline.EMPTY,
        counters,
        LinkHistory.EMPTY,
        Managers.none(NOON),
        interventions,
        Map.of(),
        List.of(),
        OpenFindings.NONE,
        null,
        Duration.ZERO,
        PhysicalTable.EMPTY);
  }

  /** The first two are as in the first release's database, which kept no further places. */
  static FabricEvent event(long sequence, String who) {
    return new FabricEvent(
        sequence,
        NOON,
        "fabricbeans.link.down",
        "down",
        LEAF,
        7,
        who,
        false,
        sequence > 2 ? Set.of(LEAF_PORT) : Set.of());
  }

  static void assertAlike(StoredFabric actual, StoredFabric expected) {
    assertThat(actual.baseline().remarks()).isEqualTo(expected.baseline().remarks());
    assertThat(actual.baseline().nodes()).isEqualTo(expected.baseline().nodes());
    assertThat(actual.baseline().cables())
        .containsExactlyInAnyOrderElementsOf(expected.baseline().cables().toList());
    assertThat(actual.interventions()).isEqualTo(expected.interventions());
    assertThat(actual.traps()).isEqualTo(expected.traps());
    assertThat(actual.trapRuns()).isEqualTo(expected.trapRuns());
    assertThat(actual.findings()).isEqualTo(expected.findings());
    assertThat(actual.physical().changesSince(PhysicalTable.EMPTY))
        .isEqualTo(expected.physical().changesSince(PhysicalTable.EMPTY));
    assertThat(actual.physical().trials()).isEqualTo(expected.physical().trials());
    assertThat(actual.savedAt()).isEqualTo(expected.savedAt());
    assertThat(actual.history()).isEqualTo(expected.history());
    assertThat(actual.managers())
        .usingRecursiveComparison()
        .comparingOnlyFields("working", "master", "masterChangedAt")
        .isEqualTo(expected.managers());
    assertThat(actual.counters().all()).containsOnlyKeys(expected.counters().all().keySet());
    expected
        .counters()
        .all()
        .forEach(
            (port, counters) ->
                assertThat(actual.counters().get(port))
                    .usingRecursiveComparison()
                    .ignoringFields("rates")
                    .isEqualTo(counters));
  }

  private static OpenFindings openFindings() {
    Finding master =
        Finding.of(Kind.NO_SINGLE_MASTER, Subject.FABRIC, Status.CRITICAL, "no master")
            .startedAt(NOON);
    Finding cable =
        Finding.of(
                Kind.DOWN,
                Subject.of(new Link(LEAF_PORT, new PortId(HOST, 1))),
                Status.WARNING,
                "'é")
            .ofPart("a b")
            .startedAt(NOON)
            .relatedTo(List.of(LEAF_PORT, PortId.ofNode(HOST)))
            .sufferedBy(Set.of(HOST))
            .weighing(3e-5);
    return OpenFindings.of(
        Stream.of(
            new OpenFinding(master, OpenFinding.Presence.FOUND, NOON, Status.CRITICAL, null, false),
            new OpenFinding(
                cable,
                OpenFinding.Presence.HELD,
                NOON.plusSeconds(5),
                Status.CRITICAL,
                NOON.plusSeconds(9),
                true)),
        List.of(
            new Alert(
                master.kind(),
                null,
                Set.of(),
                Status.CRITICAL,
                "no master",
                Map.of(master.id(), false)),
            new Alert(
                cable.kind(),
                LEAF_PORT,
                Set.of(LEAF_PORT, PortId.ofNode(LEAF)),
                Status.WARNING,
                "'é",
                Map.of(cable.id(), true))));
  }
}
