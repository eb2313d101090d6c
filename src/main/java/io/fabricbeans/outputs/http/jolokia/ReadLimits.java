package io.fabricbeans.outputs.http.jolokia;

/**
 * How much one Jolokia request, bulk or not, may ask for.
 *
 * @param streamedValues attribute values of pattern reads, which are sent as they are read
 * @param heldValues values, names and descriptions that are held in memory until they are sent
 */
public record ReadLimits(int streamedValues, int heldValues) {}
