package io.fabricbeans.model;

/** What a node is made of. Switches that share a system image GUID are one chassis. */
public record Hardware(
    NodeKind kind, Guid systemImageGuid, int vendorId, int deviceId, int portCount) {}
