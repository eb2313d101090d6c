package io.fabricbeans.model;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one port says about its link. A fabric has few distinct values, so sources share them among
 * ports.
 *
 * @param rate null while the link is down; of a link that has dropped lanes, its narrower direction
 * @param detail set only on an Omni-Path link that is up
 * @param settings set only on an InfiniBand link that is up, from a source that tells them
 * @param planes set only on an XDR link that is up. The other members then describe all planes
 *     together
 */
public record LinkStatus(
    PortState state,
    PhysicalState physicalState,
    @Nullable LinkRate rate,
    LinkModes enabled,
    LinkModes supported,
    @Nullable LinkDetail detail,
    @Nullable PortSettings settings,
    @Nullable List<Plane> planes) {
  /** A port without planes. */
  public LinkStatus(
      PortState state,
      PhysicalState physicalState,
      @Nullable LinkRate rate,
      LinkModes enabled,
      LinkModes supported,
      @Nullable LinkDetail detail,
      @Nullable PortSettings settings) {
    this(state, physicalState, rate, enabled, supported, detail, settings, null);
  }

  /** A port that tells neither detail nor settings. */
  public LinkStatus(
      PortState state,
      PhysicalState physicalState,
      @Nullable LinkRate rate,
      LinkModes enabled,
      LinkModes supported) {
    this(state, physicalState, rate, enabled, supported, null, null);
  }

  /** A port with no link, of which only the two states are valid. */
  public static LinkStatus down(PhysicalState physicalState) {
    return new LinkStatus(PortState.DOWN, physicalState, null, LinkModes.NONE, LinkModes.NONE);
  }

  /** Whether the cable carries a signal, whether or not the manager has activated the port. */
  public boolean up() {
    return rate != null;
  }

  public boolean active() {
    return state.equals(PortState.ACTIVE);
  }

  /** The rate at which the link came up. It can drop lanes or planes later without going down. */
  public @Nullable LinkRate trainedRate() {
    if (planes != null) {
      return Plane.fullRate(planes);
    }
    return rate == null || detail == null
        ? rate
        : new LinkRate(detail.trainedWidth(), rate.speed());
  }

  public @Nullable LinkRate xmitRate() {
    return rate == null || detail == null ? rate : new LinkRate(detail.xmitWidth(), rate.speed());
  }

  public @Nullable LinkRate rcvRate() {
    return rate == null || detail == null ? rate : new LinkRate(detail.rcvWidth(), rate.speed());
  }

  /** The same link, as a vendor's attribute has corrected it. */
  public LinkStatus at(@Nullable LinkRate trueRate, LinkModes allEnabled, LinkModes allSupported) {
    return new LinkStatus(
        state, physicalState, trueRate, allEnabled, allSupported, detail, settings, planes);
  }

  public boolean enforcesPartitions() {
    return settings != null && settings.enforcesPartitions();
  }

  /** The planes that meet a test. A link without planes has none. */
  public List<Plane> planesThat(Predicate<Plane> test) {
    return planes == null ? List.of() : planes.stream().filter(test).toList();
  }

  /** The planes that are dead or slower than another. One that was not read is not among them. */
  public List<Plane> poorPlanes() {
    LinkRate full = trainedRate();
    return full == null
        ? List.of()
        : planesThat(plane -> plane.isDead() || plane.isSlowerThan(full.speed()));
  }
}
