package io.fabricbeans.jmx;

import io.fabricbeans.access.Caller;
import io.fabricbeans.monitor.LocalCommands;
import java.util.List;

/** This host's own ports, as operators answer for them. */
record HostBean(LocalCommands commands) implements HostMXBean {
  @Override
  public List<FabricMXBean.SilenceInfo> getSilences() {
    return commands.silences().stream().map(FabricMXBean.SilenceInfo::of).toList();
  }

  @Override
  public String silence(String target, String duration, String reason) {
    return commands.silence(target, duration, reason, Caller.current());
  }

  @Override
  public String unsilence(String target) {
    return commands.unsilence(target, Caller.current());
  }

  @Override
  public String repaired(String target) {
    return commands.repaired(target, false, Caller.current());
  }

  @Override
  public String previewRepaired(String target) {
    return commands.repaired(target, true, Caller.current());
  }

  @Override
  public String acceptBaseline(String target) {
    return commands.accept(target, false, Caller.current());
  }

  @Override
  public String previewAcceptBaseline(String target) {
    return commands.accept(target, true, Caller.current());
  }
}
