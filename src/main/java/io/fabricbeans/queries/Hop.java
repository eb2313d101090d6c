package io.fabricbeans.queries;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One node on a route, with the cable by which the route leaves it.
 *
 * @param route counts the routes of one call from 1: there is one for each pair of adapters
 * @param hop counts the nodes of a route from 0
 * @param inPort null where the route begins
 * @param outPort null where the route has arrived, or the switch names no port
 * @param loadPercent how much of the cable's rate was taken in this direction, at the last poll
 * @param adaptive whether the switch is of a make that may choose another port than its table's. It
 *     is false wherever the next node is no switch.
 * @param findings those about the node itself and about the cable, worst first
 * @param destination the port that the route is to reach
 * @param end null but on a route's last hop: arrived, dead end, loop or unknown
 * @param problem why the route did not arrive
 */
public record Hop(
    int route,
    int hop,
    String node,
    String guid,
    String type,
    @Nullable Integer inPort,
    @Nullable Integer outPort,
    @Nullable String rate,
    @Nullable Double loadPercent,
    boolean adaptive,
    List<String> findings,
    String destination,
    @Nullable String end,
    @Nullable String problem) {}
