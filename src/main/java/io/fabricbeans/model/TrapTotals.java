package io.fabricbeans.model;

/** How many traps a port or a node has raised, and how many of those were not logged. */
public record TrapTotals(long count, long suppressed) {}
