package io.fabricbeans.health.checks;

import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.PortFunction;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * The ports of this host that the {@code local} check judges. A healthy GPU host has others too.
 *
 * @param leftAside counts the others, as a clause to append
 */
record JudgedPorts(List<LocalState> ports, String leftAside) {
  static JudgedPorts of(List<LocalState> all, boolean ethernetToo) {
    List<LocalPort> physical =
        all.stream()
            .map(LocalState::port)
            .filter(port -> port.function() == PortFunction.PHYSICAL)
            .toList();
    boolean ethernet =
        ethernetToo
            || all.stream()
                .map(LocalState::port)
                .filter(port -> port.function() != PortFunction.NVSWITCH_MANAGEMENT)
                .noneMatch(
                    port ->
                        port.technology() == Technology.INFINIBAND
                            || port.technology() == Technology.OMNI_PATH);
    List<LocalState> judged = new ArrayList<>();
    Map<String, Integer> aside = new TreeMap<>();
    for (LocalState state : all) {
      LocalPort port = state.port();
      if (port.function() == PortFunction.NVSWITCH_MANAGEMENT) {
        aside.merge("NVSwitch management function", 1, Integer::sum);
      } else if (port.function() == PortFunction.SMI) {
        aside.merge("SMI port", 1, Integer::sum);
      } else if (port.function() == PortFunction.VIRTUAL
          && physical.stream().anyMatch(other -> other.technology() == port.technology())) {
        // Its link is a physical port's, which would otherwise count twice.
        aside.merge("virtual function", 1, Integer::sum);
      } else if (port.technology() == Technology.ETHERNET && !ethernet) {
        aside.merge("Ethernet port", 1, Integer::sum);
      } else {
        judged.add(state);
      }
    }
    StringJoiner text = new StringJoiner(", ", " (", " not judged)").setEmptyValue("");
    aside.forEach((noun, count) -> text.add(Text.count(count, noun)));
    return new JudgedPorts(judged, text.toString());
  }
}
