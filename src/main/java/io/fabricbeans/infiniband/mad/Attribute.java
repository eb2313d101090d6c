package io.fabricbeans.infiniband.mad;

/**
 * What a MAD asks about. An ID has meaning only within its class.
 *
 * @param size how many bytes of it a reply must hold
 */
public record Attribute(String name, int id, int size) {}
