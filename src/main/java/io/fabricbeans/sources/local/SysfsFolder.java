package io.fabricbeans.sources.local;

import io.fabricbeans.model.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of one-value files, any of which may be missing, unreadable or hold something else. */
record SysfsFolder(Path path) {
  /** The most that the kernel puts in one file. */
  private static final int PAGE = 4096;

  private static final Pattern UNSIGNED = Pattern.compile("\\d{1,20}");

  SysfsFolder folder(String name) {
    return new SysfsFolder(path.resolve(name));
  }

  /** In order; none if the folder cannot be listed. */
  List<String> names() {
    try (Stream<Path> entries = Files.list(path)) {
      return entries
          .map(entry -> entry.getFileName().toString())
          .sorted(Text.NATURAL_ORDER)
          .toList();
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }

  Optional<String> text(String name) {
    try (var in = Files.newInputStream(path.resolve(name))) {
      return Optional.of(Text.oneLine(new String(in.readNBytes(PAGE), StandardCharsets.UTF_8)))
          .filter(text -> !text.isEmpty());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  Optional<Matcher> matching(String name, Pattern form) {
    return text(name).map(form::matcher).filter(Matcher::matches);
  }

  /** A counter's value, if the text is one of at most 64 bits. */
  static Optional<BigInteger> unsigned(String text) {
    return UNSIGNED.matcher(text).matches()
        ? Optional.of(new BigInteger(text)).filter(value -> value.bitLength() <= Long.SIZE)
        : Optional.empty();
  }
}
