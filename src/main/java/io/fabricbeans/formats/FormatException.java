package io.fabricbeans.formats;

import io.fabricbeans.model.Text;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * A file cannot be read or understood. The message is one line that names the file and the line.
 */
public final class FormatException extends Exception {
  private static final long serialVersionUID = 1L;

  public FormatException(Path file, String problem) {
    this(file.toString(), problem);
  }

  public FormatException(String source, String problem) {
    super(Text.oneLine(source + ": " + problem));
  }

  public FormatException(String source, int line, String problem) {
    super(Text.oneLine(source + ", line " + line + ": " + problem));
  }

  static FormatException tooLarge(String source, int mostMebibytes) {
    return new FormatException(source, "larger than the limit of " + mostMebibytes + " MiB");
  }

  static FormatException unreadable(Path file, IOException cause) {
    if (cause instanceof AccessDeniedException denied) {
      return new FormatException(denied.getFile(), "permission denied");
    }
    return new FormatException(
        file,
        cause instanceof NoSuchFileException
            ? "no such file"
            : "cannot be read: " + cause.getMessage());
  }
}
