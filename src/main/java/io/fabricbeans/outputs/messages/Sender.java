package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.model.PortId;
import io.fabricbeans.state.StateLock;

/**
 * The daemon, as a message names it.
 *
 * @param page where readers reach its page, with no slash at the end; empty if that is not known
 */
public record Sender(String host, String page) {
  /** On this host. */
  public static Sender here(String page) {
    String host = StateLock.thisHost();
    return new Sender(host.isEmpty() ? "localhost" : host, page);
  }

  /** The page of the alert's port, node or fabric. Nothing in it comes from a description. */
  String link(AlertFacts alert) {
    PortId place = alert.place();
    return page.isEmpty()
        ? ""
        : page
            + (alert.fabric().isEmpty() ? "/" : "/#/fabric=" + alert.fabric())
            + (place == null
                ? ""
                : "&node=" + place.node() + (place.isNode() ? "" : "&port=" + place.number()));
  }
}
