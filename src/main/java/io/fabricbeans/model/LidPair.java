package io.fabricbeans.model;

/** The ends of a path. */
public record LidPair(int source, int destination) {}
