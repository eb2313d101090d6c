package io.fabricbeans.queries.slurm;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A host list that every Slurm takes. Before 23.11 it refuses text after a bracket. */
public final class NodeList {
  private NodeList() {}

  /** Folds only the names that end in their number. No names give "". */
  public static String of(Collection<String> hosts) {
    List<String> numbered = new ArrayList<>();
    List<String> others = new ArrayList<>();
    hosts.forEach(host -> (host.matches(".*\\d") ? numbered : others).add(host));
    List<String> parts = new ArrayList<>(Text.sorted(others.stream().distinct()));
    if (!numbered.isEmpty()) {
      parts.add(0, HostList.compress(numbered));
    }
    return String.join(",", parts);
  }
}
