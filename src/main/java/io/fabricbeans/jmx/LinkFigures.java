package io.fabricbeans.jmx;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.queries.gauges.LinkReading;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.math.BigInteger;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads {@link LinkAttributes} from whatever knows a port's address, link and counters. */
interface LinkFigures extends LinkAttributes, LinkReading {
  Optional<Address> address();

  Optional<PortCounters> counters();

  Instant now();

  @Override
  default @Nullable String getPortGuid() {
    return address().map(address -> address.portGuid().toString()).orElse(null);
  }

  @Override
  default @Nullable Integer getLid() {
    return address().map(Address::lid).map(Lid::value).orElse(null);
  }

  @Override
  default @Nullable Integer getLmc() {
    return address().map(Address::lmc).orElse(null);
  }

  @Override
  default @Nullable String getState() {
    return state().map(PortState::toString).orElse(null);
  }

  @Override
  default @Nullable String getPhysicalState() {
    return link()
        .map(LinkStatus::physicalState)
        .filter(state -> !state.equals(PhysicalState.UNTOLD))
        .map(PhysicalState::toString)
        .orElse(null);
  }

  @Override
  default @Nullable Boolean getActive() {
    return state().map(PortState.ACTIVE::equals).orElse(null);
  }

  @Override
  default @Nullable String getWidth() {
    return width(link().map(LinkStatus::rate));
  }

  @Override
  default @Nullable String getSpeed() {
    return speed(link().map(LinkStatus::rate));
  }

  @Override
  default @Nullable Double getRateGbps() {
    return PortGauges.RATE.read(this);
  }

  default @Nullable Long total(Counter counter) {
    return counters().map(counters -> counters.total(counter)).orElse(null);
  }

  @Override
  default @Nullable Long getXmitBytes() {
    return total(Counter.XMIT_DATA);
  }

  @Override
  default @Nullable Long getRcvBytes() {
    return total(Counter.RCV_DATA);
  }

  @Override
  default @Nullable Double getXmitBytesPerSecond() {
    return PortGauges.XMIT_BYTE_RATE.read(this);
  }

  @Override
  default @Nullable Double getRcvBytesPerSecond() {
    return PortGauges.RCV_BYTE_RATE.read(this);
  }

  @Override
  default @Nullable Double getXmitUtilizationPercent() {
    return PortGauges.XMIT_UTILIZATION.read(this);
  }

  @Override
  default @Nullable Double getRcvUtilizationPercent() {
    return PortGauges.RCV_UTILIZATION.read(this);
  }

  @Override
  default @Nullable Map<String, BigInteger> getRawCounters() {
    return counters()
        .map(PortCounters::raw)
        .map(
            raw ->
                raw.layout().counters().stream()
                    .collect(
                        Collectors.toMap(
                            Counter::label, raw::exact, BigInteger::max, LinkedHashMap::new)))
        .orElse(null);
  }

  @Override
  default @Nullable List<String> getSaturatedCounters() {
    return counters()
        .map(counters -> counters.saturated().stream().map(Counter::label).toList())
        .orElse(null);
  }

  @Override
  default @Nullable Long getCountersAgeSeconds() {
    return counters()
        .map(
            counters -> Math.max(0, (now().toEpochMilli() - counters.raw().takenAtMillis()) / 1000))
        .orElse(null);
  }

  static @Nullable String width(Optional<LinkRate> rate) {
    return rate.map(each -> each.width().label()).orElse(null);
  }

  static @Nullable String speed(Optional<LinkRate> rate) {
    return rate.map(each -> each.speed().label()).orElse(null);
  }

  private Optional<PortState> state() {
    return link().map(LinkStatus::state).filter(state -> !state.equals(PortState.UNTOLD));
  }
}
