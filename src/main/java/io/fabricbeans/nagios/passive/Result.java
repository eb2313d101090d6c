package io.fabricbeans.nagios.passive;

import io.fabricbeans.health.Verdict;
import io.fabricbeans.nagios.PluginText;
import io.fabricbeans.nagios.Service;
import io.fabricbeans.runtime.SteadyClock;
import java.time.Instant;

/** A service's verdict at one time. */
public record Result(Service service, Verdict verdict, Instant at) {
  PluginText text() {
    return new PluginText(verdict, SteadyClock.SYSTEM.label(at));
  }
}
