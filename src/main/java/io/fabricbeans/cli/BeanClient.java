package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.formats.SheetRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The MBeans that a command asks: a daemon's, or those of fabrics in its own process. Whatever goes
 * wrong is a {@link SetupException} of one line.
 */
interface BeanClient {
  String MONITOR = "fabricbeans:type=Monitor";

  JsonNode read(String mbean, String attribute);

  JsonNode invoke(String mbean, String operation, Object... arguments);

  /** A fabric's baseline, as a topology file. */
  String baseline(String fabric) throws IOException;

  /** The bytes of a fabric's snapshot file. */
  byte[] snapshot(String fabric);

  /** A fabric's audit, held against a plan that is too long to be an operation's argument. */
  JsonNode audit(String fabric, List<SheetRow> plan) throws IOException;

  /** The names of the fabrics: all, or just the one that the user chose. At least one. */
  default List<String> fabrics(@Nullable String chosen) {
    List<String> names = new ArrayList<>();
    read(MONITOR, "Fabrics").forEach(name -> names.add(name.asText()));
    if (names.isEmpty()) {
      throw new SetupException("the daemon has no fabric; 'check_fabric --check monitor' says why");
    }
    if (chosen != null && !names.contains(chosen)) {
      throw new SetupException(
          "no fabric " + chosen + "; " + holder() + " has " + String.join(", ", names));
    }
    return chosen == null ? names : List.of(chosen);
  }

  /** What a message calls the one that has the fabrics. */
  String holder();
}
