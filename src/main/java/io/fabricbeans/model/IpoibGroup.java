package io.fabricbeans.model;

/**
 * The broadcast group of IP over InfiniBand in one partition. A port that is slower than the group,
 * or has a smaller MTU, is not let in, and so has no IP.
 *
 * @param partition a P_Key without its bit of membership
 * @param mtu in bytes
 * @param gbps nominal
 */
public record IpoibGroup(int partition, int mtu, double gbps) {}
