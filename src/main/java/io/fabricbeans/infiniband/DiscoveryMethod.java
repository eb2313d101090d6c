package io.fabricbeans.infiniband;

/** Where the topology comes from. */
public enum DiscoveryMethod {
  /** From the nodes themselves, by subnet management packets. */
  SMP,
  /** From the subnet administrator's tables. No SMP is sent. */
  SA,
  /** From the subnet administrator only where no port on the subnet may send SMPs. */
  AUTO
}
