package io.fabricbeans.outputs.http.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabricbeans.monitor.Fabrics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The answer to {@code /metrics?include=fabric}, with no server. */
public final class FabricScrape {

  private FabricScrape() {}

  /** Each series, by its name without {@code fabricbeans_} and with its labels. */
  public static Map<String, Double> of(Fabrics fabrics) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      Scrape.parse(List.of(Map.entry("include", "fabric")), fabrics).writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(UTF_8)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .collect(
            Collectors.toMap(
                line -> line.substring(line.indexOf('_') + 1, line.lastIndexOf(' ')),
                line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
  }
}
