package io.fabricbeans.queries.routes;

import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import org.jspecify.annotations.Nullable;

/** Where a walk reads the switches' tables. */
interface ForwardingTables {
  /** As {@link FabricSource#forwarding}. */
  @Nullable Integer read(Guid switchGuid, Lid destination);
}
