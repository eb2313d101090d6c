package io.fabricbeans.jmx;

import java.util.List;

/** {@code fabricbeans:type=Check,fabric=F,name=C}; the daemon's own checks have no fabric key. */
@Described("A Nagios check, at the configured thresholds")
public interface CheckMXBean {
  @Described("OK, WARNING, CRITICAL or UNKNOWN")
  String getStatus();

  @Described(
      value = "The status as a plugin's exit code: 0 OK, 1 WARNING, 2 CRITICAL, 3 UNKNOWN",
      units = "code")
  int getExitCode();

  @Described("The plugin's text, with performance data")
  String getOutput();

  @Described("One line for each finding, worst first")
  List<String> getFindings();

  @Described(value = "How many of its subjects the check has read", units = "count")
  int getRead();

  @Described(
      value = "How many subjects the check has, such as links, ports or switches",
      units = "count")
  int getSubjects();
}
