package io.fabricbeans.outputs.nagios.passive;

import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.outputs.nagios.PluginText;
import io.fabricbeans.outputs.nagios.Service;
import io.fabricbeans.runtime.SteadyClock;
import java.time.Instant;

/** A service's verdict at one time. */
public record Result(Service service, Verdict verdict, Instant at) {
  PluginText text() {
    return new PluginText(verdict, SteadyClock.SYSTEM.label(at));
  }
}
