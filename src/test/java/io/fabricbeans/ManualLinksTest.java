package io.fabricbeans;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every link in the manual, and every page that the product names, leads somewhere. */
class ManualLinksTest {
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?![a-z]+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");
  private static final Pattern NAMED_PAGE =
      Pattern.compile("\\b(docs/[\\w/-]+\\.\\w+(?:#[\\w-]+)?)");

  @Test
  void everyLinkInTheManualResolves() throws IOException {
    List<Link> links =
        filesIn("README.md", "CHANGELOG.md", "docs").stream()
            .filter(file -> file.toString().endsWith(".md"))
            .flatMap(
                page ->
                    matches(RELATIVE_LINK, prose(page))
                        .map(to -> to.startsWith("#") ? page.getFileName() + to : to)
                        .map(to -> new Link(page, page.resolveSibling(to).toString())))
            .toList();

    assertThat(links).hasSizeGreaterThan(100).filteredOn(Link::isBroken).isEmpty();
  }

  @Test
  void everyPageThatTheProductNamesExists() throws IOException {
    List<Link> links =
        filesIn(
                "src/main",
                "src/build",
                "bin",
                "config",
                "jmx-descriptors",
                "nagios-checks",
                "pom.xml")
            .stream()
            .flatMap(file -> matches(NAMED_PAGE, text(file)).map(to -> new Link(file, to)))
            .toList();

    assertThat(links).isNotEmpty().filteredOn(Link::isBroken).isEmpty();
  }

  /** {@code to} is a path from the project's root, which may end in an anchor. */
  private record Link(Path from, String to) {
    boolean isBroken() {
      String[] parts = to.split("#", 2);
      Path file = Path.of(parts[0]);
      return !Files.exists(file) || (parts.length == 2 && !anchors(file).contains(parts[1]));
    }
  }

  /** As GitHub makes them from the headings. */
  private static List<String> anchors(Path page) {
    return matches(HEADING, prose(page))
        .map(each -> each.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static List<Path> filesIn(String... roots) throws IOException {
    Stream.Builder<Path> files = Stream.builder();
    for (String root : roots) {
      try (Stream<Path> below = Files.walk(Path.of(root))) {
        below.filter(Files::isRegularFile).forEach(files);
      }
    }
    return files.build().toList();
  }

  private static Stream<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1));
  }

  private static String prose(Path page) {
    return CODE_BLOCK.matcher(text(page)).replaceAll("");
  }

  /** Bytes that are no UTF-8, as in an image, are replaced and not refused. */
  private static String text(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
