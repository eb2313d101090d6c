package io.fabricbeans.jmx;

import java.util.List;
import javax.management.MBeanOperationInfo;

/** {@code fabricbeans:type=Host}. Its operations are named as a fabric's are. */
@Described("Operators' answers to the findings of the local check, which last until a restart")
public interface HostMXBean {
  String TARGET = "all, or devices and ports of this host, such as mlx5_0,mlx4_0:2";

  @Described("The silences in force")
  List<FabricMXBean.SilenceInfo> getSilences();

  @Described("Keeps findings about the target from raising alerts for a while")
  String silence(
      @Described(TARGET) String target,
      @Described("How long, such as 30m, 2h or 1d12h") String duration,
      @Described("Why, for whoever reads it later") String reason);

  @Described("Ends the target's silences")
  String unsilence(@Described(TARGET) String target);

  @Described(
      "Forgives the target's errors and drops and ends its silence, unless it is down or slow")
  String repaired(@Described(TARGET) String target);

  @Described(value = "What repaired would change", impact = MBeanOperationInfo.INFO)
  String previewRepaired(@Described(TARGET) String target);

  @Described("Accepts that the target has disappeared, or runs slower than it did")
  String acceptBaseline(@Described(TARGET) String target);

  @Described(value = "What acceptBaseline would change", impact = MBeanOperationInfo.INFO)
  String previewAcceptBaseline(@Described(TARGET) String target);
}
