package io.fabricbeans.model;

/**
 * The standard counts of blocks that forward error correction has met, over all lanes. The hardware
 * has 32 bits for them, which a healthy fast link fills within days.
 */
public record FecBlocks(long corrected, long uncorrectable) {}
