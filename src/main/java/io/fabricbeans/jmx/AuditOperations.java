package io.fabricbeans.jmx;

import io.fabricbeans.queries.AuditReport;
import javax.management.MBeanOperationInfo;

/** The part of the Fabric bean that asks whether the fabric was built right. */
public interface AuditOperations {
  @Described(
      value = "The fabric's shape, and what was built against it",
      impact = MBeanOperationInfo.INFO)
  AuditReport audit();

  @Described("Whether new switches and cables between switches are findings until accepted")
  boolean isBaselineLocked();

  @Described("Makes any new switch or cable between switches a finding until it is accepted")
  String lockBaseline();

  @Described("Lets new switches and cables join the baseline again, those that wait included")
  String unlockBaseline();
}
