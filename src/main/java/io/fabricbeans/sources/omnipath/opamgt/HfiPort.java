package io.fabricbeans.sources.omnipath.opamgt;

import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Technology;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.sources.omnipath.OmniPathSource;
import java.time.Duration;

/** An Omni-Path port of this host, as a way into its fabric. */
record HfiPort(Opamgt library, String device, int number, Guid portGuid, Duration timeout)
    implements Attachment {
  @Override
  public String key() {
    return portGuid.toString();
  }

  @Override
  public String label() {
    return device + ":" + number;
  }

  @Override
  public Technology technology() {
    return Technology.OMNI_PATH;
  }

  @Override
  public boolean simulated() {
    return false;
  }

  @Override
  public FabricSource open() {
    return new OmniPathSource(new InBandSession(this), SteadyClock.SYSTEM);
  }

  /** A new handle, for the calling thread alone. */
  Pointer openHandle() throws FabricException {
    PointerByReference handle = new PointerByReference();
    int status = library.omgtOpenPort(handle, device, (byte) number, null);
    if (status != Opamgt.SUCCESS) {
      throw new FabricException(
          "libopamgt cannot open "
              + label()
              + " ("
              + library.omgtStatusTotext(status)
              + "): let this user read and write /dev/infiniband/umad* and uverbs*, or set"
              + " omni-path.fe");
    }
    return handle.getValue();
  }
}
