package io.fabricbeans.state;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What {@code state.owner} says of the daemon that last had the state directory.
 *
 * @param token made up at each start
 * @param beat counts up while that daemon runs, and is 0 once it has stopped
 */
record StateOwner(String token, long beat, String host) {

  static final String FILE = "state.owner";

  private static final Pattern LINE = Pattern.compile("(\\S{36}) (\\d{12}) (\\S*) *\n");
  private static final int LENGTH = 128;

  /** Null if there is no such file, or it holds something else. */
  static @Nullable StateOwner read(Path folder) throws IOException {
    // Opened anew each time, since only that makes NFS look at what another host has written.
    try (InputStream in = Files.newInputStream(folder.resolve(FILE))) {
      Matcher line = LINE.matcher(new String(in.readNBytes(LENGTH), StandardCharsets.ISO_8859_1));
      return line.matches()
          ? new StateOwner(line.group(1), Long.parseLong(line.group(2)), line.group(3))
          : null;
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** In place and at one length, so it is never seen empty and needs no room on a full disk. */
  void write(Path folder) throws IOException {
    Files.writeString(
        folder.resolve(FILE),
        String.format(Locale.ROOT, "%s %012d %-77.77s\n", token, beat, host),
        StandardOpenOption.CREATE,
        StandardOpenOption.WRITE,
        LinkOption.NOFOLLOW_LINKS);
  }
}
