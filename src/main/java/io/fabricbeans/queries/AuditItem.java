package io.fabricbeans.queries;

import java.util.List;

/**
 * One thing that was built wrong.
 *
 * @param nodes the names of the nodes that it concerns
 * @param state open, accepted or silenced
 */
public record AuditItem(String kind, String text, List<String> nodes, String state) {}
