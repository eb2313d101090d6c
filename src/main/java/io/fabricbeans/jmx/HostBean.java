package io.fabricbeans.jmx;

import io.fabricbeans.access.Caller;
import io.fabricbeans.monitor.LocalCommands;
import java.util.List;

/** This host's own ports, as operators answer for them. */
record HostBean(LocalCommands desk) implements HostMXBean {
  @Override
  public List<FabricMXBean.SilenceInfo> getSilences() {
    return desk.silences().stream().map(FabricMXBean.SilenceInfo::of).toList();
  }

  @Override
  public String silence(String target, String duration, String reason) {
    return desk.silence(target, duration, reason, Caller.current());
  }

  @Override
  public String unsilence(String target) {
    return desk.unsilence(target, Caller.current());
  }

  @Override
  public String repaired(String target) {
    return desk.repaired(target, false, Caller.current());
  }

  @Override
  public String previewRepaired(String target) {
    return desk.repaired(target, true, Caller.current());
  }

  @Override
  public String acceptBaseline(String target) {
    return desk.accept(target, false, Caller.current());
  }

  @Override
  public String previewAcceptBaseline(String target) {
    return desk.accept(target, true, Caller.current());
  }
}
