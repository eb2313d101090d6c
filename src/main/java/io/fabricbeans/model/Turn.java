package io.fabricbeans.model;

/** A way through a switch, from one port to another. An adapter's own port has {@code in} 0. */
public record Turn(Guid node, int in, int out) {}
