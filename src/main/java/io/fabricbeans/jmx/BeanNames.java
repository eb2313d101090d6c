package io.fabricbeans.jmx;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import java.util.regex.Pattern;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * The names of our MBeans. They are built from text, since JConsole's tree follows the key order.
 */
public final class BeanNames {
  public static final String DOMAIN = "fabricbeans";

  private static final Pattern PLAIN = Pattern.compile("[\\w.-]+");

  private BeanNames() {}

  public static ObjectName monitor() {
    return name("Monitor");
  }

  public static ObjectName settings() {
    return name("Settings");
  }

  public static ObjectName host() {
    return name("Host");
  }

  public static ObjectName localPort(String device, int port) {
    return name(
        "LocalPort,device="
            + (PLAIN.matcher(device).matches() ? device : ObjectName.quote(device))
            + ",port="
            + port);
  }

  public static ObjectName fabric(String fabric) {
    return name("Fabric,fabric=" + fabric);
  }

  public static ObjectName node(String fabric, NodeKind kind, Guid guid) {
    return name(kind.label() + ",fabric=" + fabric + ",guid=" + guid);
  }

  public static ObjectName port(String fabric, PortId port) {
    return name("Port,fabric=" + fabric + ",guid=" + port.node() + ",port=" + port.number());
  }

  public static ObjectName subnetManager(String fabric, Guid portGuid) {
    return name("SubnetManager,fabric=" + fabric + ",portGuid=" + portGuid);
  }

  public static ObjectName traps(String fabric) {
    return name("Traps,fabric=" + fabric);
  }

  /** {@code fabric} is null for the checks of the daemon and its host. */
  public static ObjectName check(@Nullable String fabric, String check) {
    return name("Check" + (fabric == null ? "" : ",fabric=" + fabric) + ",name=" + check);
  }

  private static ObjectName name(String typeAndKeys) {
    try {
      return new ObjectName(DOMAIN + ":type=" + typeAndKeys);
    } catch (MalformedObjectNameException e) {
      throw new IllegalArgumentException("not an MBean name: " + typeAndKeys, e);
    }
  }
}
