package io.fabricbeans.jmx;

import org.jspecify.annotations.Nullable;

/** {@code fabricbeans:type=SubnetManager,fabric=F,portGuid=G}. */
@Described("A port that runs a subnet manager, claims to, or used to")
public interface SubnetManagerMXBean {
  @Described("The name of the node that it runs on")
  String getNodeName();

  @Described("The GUID of the node that it runs on")
  String getNodeGuid();

  @Described("Its LID")
  @Nullable Integer getLid();

  @Described("Master, Standby, Discovering, NotActive or Silent")
  String getState();

  @Described("Whether the state is Master")
  boolean isMaster();

  @Described("Its priority, 0 to 15; null while silent")
  @Nullable Integer getPriority();

  @Described(
      value = "Rises as long as the manager works; null while silent",
      units = "events",
      counter = true)
  @Nullable Long getActivityCount();

  @Described(
      value =
          "Milliseconds that the SA took to answer the last poll's query; null unless this is the master and it answered",
      units = "milliseconds")
  @Nullable Double getSaLatencyMillis();
}
