package io.fabricbeans.jmx;

import io.fabricbeans.queries.StatusLine;
import java.util.List;
import javax.management.MBeanOperationInfo;

/** {@code fabricbeans:type=Monitor}. */
@Described("The fabricbeans daemon")
public interface MonitorMXBean {
  /**
   * The answer of a check.
   *
   * @param output the plugin's whole text, within its size limits
   * @param findings every finding, however many
   */
  record CheckResult(String status, int exitCode, String output, List<String> findings) {}

  @Described("The version of fabricbeans")
  String getVersion();

  @Described("The names of the fabrics being watched")
  List<String> getFabrics();

  @Described("What keeps the daemon from working, one line each")
  List<String> getProblems();

  @Described(
      value = "Runs a Nagios check against the current snapshot",
      impact = MBeanOperationInfo.INFO)
  CheckResult runCheck(
      @Described("The check, such as links or node") String name,
      @Described(
              "The plugin's long options as a URL query string, such as node=node001&warning=5; may"
                  + " be empty")
          String options);

  @Described(
      value = "The monitor check, and the local check if no fabric is watched, as a status",
      impact = MBeanOperationInfo.INFO)
  List<StatusLine> status();

  @Described("Drops what is stored of a fabric to which no port of this host leads any more")
  String forgetFabric(@Described("The fabric's name") String name);
}
