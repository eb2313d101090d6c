package io.fabricbeans.jmx;

import io.fabricbeans.access.Caller;
import io.fabricbeans.queries.AuditReport;
import java.util.List;

/** Answers {@link AuditOperations}. */
interface AuditCalls extends AuditOperations, FabricCalls {
  @Override
  default AuditReport audit() {
    return AuditReport.of(fabric().situation(), List.of());
  }

  @Override
  default boolean isBaselineLocked() {
    return visible().inventory().baseline().remarks().locked();
  }

  @Override
  default String lockBaseline() {
    return fabric().baseline().lock(true, Caller.current());
  }

  @Override
  default String unlockBaseline() {
    return fabric().baseline().lock(false, Caller.current());
  }
}
