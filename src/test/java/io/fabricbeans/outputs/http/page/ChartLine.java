package io.fabricbeans.outputs.http.page;

import java.util.ArrayList;
import java.util.List;

/**
 * One line of a chart, as read from the pixels of its canvas.
 *
 * @param heights for each column of pixels, the line's lowest point as a percentage of the chart's
 *     height, or -1 where the line is not drawn
 */
record ChartLine(List<Integer> heights) {
  /** The colours of a chart's lines, by their names in the style sheet. */
  static final String FIRST = "moderate";

  static final String SECOND = "full";

  private static final String PIXELS =
      """
      const chart = [...document.querySelectorAll(".uplot")]
        .find(each => each.querySelector(".u-title").textContent.startsWith(arguments[0]));
      const canvas = chart.querySelector("canvas");
      const [whole, plot] = [canvas, chart.querySelector(".u-over")].map(each => each.getBoundingClientRect());
      const probe = document.createElement("canvas").getContext("2d");
      probe.fillStyle = getComputedStyle(chart).getPropertyValue("--" + arguments[1]);
      probe.fillRect(0, 0, 1, 1);
      const wanted = probe.getImageData(0, 0, 1, 1).data;
      const {data, width, height} = canvas.getContext("2d")
        .getImageData(plot.left - whole.left, plot.top - whole.top, plot.width, plot.height + 2);
      return Array.from({length: width}, (_, x) => {
        for (let y = height - 1; y >= 0; y--) {
          const at = 4 * (y * width + x);
          if (data[at + 3] > 150 && [0, 1, 2].every(n => Math.abs(data[at + n] - wanted[n]) < 30)) {
            return Math.max(0, Math.round(100 * (1 - y / plot.height)));
          }
        }
        return -1;
      });
      """;

  static ChartLine of(Browser browser, String title, String colour) {
    return new ChartLine(
        ((List<?>) browser.run(PIXELS, title, colour))
            .stream().map(height -> ((Number) height).intValue()).toList());
  }

  /** The heights at which the line is drawn, each once. */
  List<Integer> drawn() {
    return heights.stream().filter(height -> height >= 0).distinct().toList();
  }

  /** The breaks in the line, each in whole minutes of a chart that is so many minutes wide. */
  List<Long> gaps(int minutes) {
    List<Long> gaps = new ArrayList<>();
    int last = -1;
    for (int x = 0; x < heights.size(); x++) {
      if (heights.get(x) >= 0) {
        if (last >= 0 && x - last > 3) {
          gaps.add(Math.round((double) (x - last) * minutes / heights.size()));
        }
        last = x;
      }
    }
    return gaps;
  }
}
