package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * How the devices of one model and firmware have met one of our requests. A device may count more
 * than once: a switch may answer for some ports, and refuse for those that are down.
 *
 * @param request the name of the attribute or register
 * @param answer one whole reply in hexadecimal, with keys, GUIDs, names and serial numbers blanked
 * @param refusal likewise, of one that refuses
 */
public record RequestRecord(
    ModelAndFirmware devices,
    String request,
    int answered,
    int refused,
    int ignored,
    @Nullable String answer,
    @Nullable String refusal) {}
