package io.fabricbeans.state.backup;

import io.fabricbeans.model.RefusedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * What a backup says of itself.
 *
 * @param files the names of the state's files in it
 */
public record BackupManifest(String release, Instant date, String host, List<String> files) {

  static final String ENTRY = "fabricbeans-backup";

  private static final String VERSION = "1";

  byte[] bytes() {
    return "version=%s\nwritten-by=%s\ndate=%s\nhost=%s\nfiles=%s\n"
        .formatted(VERSION, release, date, host, String.join(",", files))
        .getBytes(StandardCharsets.UTF_8);
  }

  static BackupManifest parse(byte[] bytes) throws IOException, RefusedException {
    Properties lines = new Properties();
    try {
      lines.load(new ByteArrayInputStream(bytes));
      if (!VERSION.equals(lines.getProperty("version"))) {
        throw new RefusedException("it is from a newer fabricbeans: upgrade first");
      }
      return new BackupManifest(
          lines.getProperty("written-by", ""),
          Instant.parse(lines.getProperty("date", "")),
          lines.getProperty("host", ""),
          List.of(lines.getProperty("files", "").split(",", -1)));
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new RefusedException("its entry " + ENTRY + " is damaged");
    }
  }

  /** Refuses a name that is not the state's, so none can lead out of the directory. */
  List<StateFile> stateFiles() throws RefusedException {
    List<StateFile> known =
        Stream.of(StateFile.values()).filter(each -> files.contains(each.fileName())).toList();
    if (known.size() != files.size() || !known.contains(StateFile.STATE)) {
      throw new RefusedException("it lists other files than those of a state directory");
    }
    return known;
  }
}
