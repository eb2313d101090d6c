package io.fabricbeans.jmx;

import java.util.List;

/** {@code fabricbeans:type=Settings}. */
@Described("The daemon's settings")
public interface SettingsMXBean {

  /**
   * One setting that has a value.
   *
   * @param origin a file and line, a variable's name, {@code --set}, {@code default}, or {@code
   *     derived} from other settings
   * @param awaitsRestart whether the last reload found another value, which only a start applies
   */
  record SettingInfo(String key, String value, String origin, boolean awaitsRestart) {}

  @Described("The settings in force. Secrets are in files, of which only the names are given")
  List<SettingInfo> getInForce();

  @Described("Reads the settings again, applies thresholds and receivers, and says what changed")
  String reload();
}
