package io.fabricbeans.nagios.passive;

import java.time.Instant;
import io.fabricbeans.nagios.PluginText;
import io.fabricbeans.nagios.Service;
import io.fabricbeans.health.Verdict;

/** A service's verdict at one time. */
public record Result(Service service, Verdict verdict, Instant at) {
  PluginText text() {
    return new PluginText(verdict, at);
  }
}
