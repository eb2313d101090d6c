package io.fabricbeans.jmx;

import io.fabricbeans.queries.AuditReport;
import javax.management.MBeanOperationInfo;

/** The part of the Fabric bean that asks whether the fabric was built right. */
public interface AuditOperations {
  @Described(
      value = "The fabric's shape, and what was built against it",
      impact = MBeanOperationInfo.INFO)
  default AuditReport audit() {
    throw new UnsupportedOperationException();
  }

  @Described("Whether new switches and cables between switches are findings until accepted")
  default boolean isBaselineLocked() {
    return false;
  }

  @Described("Makes any new switch or cable between switches a finding until it is accepted")
  default String lockBaseline() {
    throw new UnsupportedOperationException();
  }

  @Described("Lets new switches and cables join the baseline again, those that wait included")
  default String unlockBaseline() {
    throw new UnsupportedOperationException();
  }
}
