package io.fabricbeans.outputs.http.page;

import java.util.List;

/** What a reader sees of the map: the canvas's pixels, and where its shapes and lines are drawn. */
final class MapPicture {
  private static final String TOOLS =
      """
      const container = document.getElementById("map-canvas"), graph = container._cyreg.cy;
      const canvas = container.querySelector("canvas[data-id$=node]");
      const outline = (node) => node.renderedBoundingBox({includeLabels: false, includeOverlays: false});
      const within = ({x, y}, box, margin) =>
        x > box.x1 - margin && x < box.x2 + margin && y > box.y1 - margin && y < box.y2 + margin;
      const dotsOf = (line) => {
        const corners = [line.renderedSourceEndpoint(), ...(line.segmentPoints() ? line.renderedSegmentPoints() : []), line.renderedTargetEndpoint()];
        return corners.slice(1).flatMap((b, at) => {
          const a = corners[at], length = Math.ceil(Math.hypot(b.x - a.x, b.y - a.y));
          return Array.from({length}, (_, n) => ({x: a.x + (b.x - a.x) * n / length, y: a.y + (b.y - a.y) * n / length}));
        });
      };
      const painted = (name) => {
        const hex = getComputedStyle(document.body).getPropertyValue("--" + name).trim();
        const wanted = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
        const {data, width} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return ({x, y}) => {
          const at = 4 * (Math.floor(y) * width + Math.floor(x));
          return data[at + 3] > 200 && wanted.every((value, n) => Math.abs(data[at + n] - value) < 25);
        };
      };
      """;

  private final Browser browser;

  MapPicture(Browser browser) {
    this.browser = browser;
  }

  /** How many pixels that are not part of a box have this one of the page's colours. */
  double pixelsBetweenBoxes(String colour) {
    return number(
        """
        const isPainted = painted(arguments[0]), boxes = graph.$(".switch, .hosts").map(outline);
        let count = 0;
        for (let x = 0; x < canvas.width; x++)
          for (let y = 0; y < canvas.height; y++)
            if (isPainted({x, y}) && !boxes.some((box) => within({x, y}, box, 1))) count++;
        return count;
        """,
        colour);
  }

  /** Of the lines that match, the least share of a line's length that shows in this colour. */
  double shareShowing(String lines, String colour) {
    return number(
        """
        const isPainted = painted(arguments[1]);
        const shares = graph.edges(arguments[0]).not(".label").map(dotsOf).map((dots) => dots.filter(isPainted).length / dots.length);
        return shares.length ? Math.min(...shares) : 0;
        """,
        lines,
        colour);
  }

  /** Of the arrows that match, the fewest pixels of this colour that one has around its head. */
  double pixelsOfHeads(String arrows, String colour) {
    return number(
        """
        const isPainted = painted(arguments[1]), near = Array.from({length: 25}, (_, n) => n - 12);
        return graph.edges(arguments[0]).map((arrow) => arrow.renderedMidpoint())
          .map(({x, y}) => near.flatMap((dx) => near.map((dy) => ({x: x + dx, y: y + dy}))).filter(isPainted).length)
          .sort((a, b) => a - b)[0] ?? 0;
        """,
        arrows,
        colour);
  }

  /** For each line that matches, the boxes that it begins at, runs through and ends at. */
  List<String> boxesOn(String lines) {
    return texts(
        """
        return graph.edges(arguments[0]).not(".label").map(dotsOf).map((dots) => {
          const boxes = graph.$(".switch, .hosts").map((each) => [each.data("tip")[0], outline(each)]);
          const at = (dot, margin) => boxes.filter(([, box]) => within(dot, box, margin)).map(([name]) => name);
          return [...new Set([...at(dots[0], 1), ...dots.flatMap((dot) => at(dot, -2)), ...at(dots.at(-1), 1)])].join(" ");
        });
        """,
        lines);
  }

  /** The words that are drawn on what matches. Words that overflow their box are left out. */
  List<String> labels(String selector) {
    return texts(
        """
        return graph.$(arguments[0])
          .filter((each) => !each.is(".box, .hosts") || each.renderedBoundingBox().w <= outline(each).w + 2)
          .map((each) => each.style(each.isEdge() ? "source-label" : "label"))
          .filter(Boolean);
        """,
        selector);
  }

  /** Moves the mouse onto the first that matches: onto a line, a share of the way along. */
  void pointAt(String selector, double along) {
    browser.scrollTo("#map-canvas");
    List<?> at =
        (List<?>)
            run(
                """

                const it = graph.$(arguments[0])[0], dots = it.isEdge() ? dotsOf(it) : [it.renderedPosition()];
                const {x, y} = dots[Math.floor(dots.length * arguments[1])], {left, top} = container.getBoundingClientRect();
                return [left + x, top + y].map(Math.round);
                """,
                selector,
                along);
    browser
        .mouse()
        .moveToLocation(((Number) at.get(0)).intValue(), ((Number) at.get(1)).intValue())
        .perform();
  }

  /** The tip that shows while the mouse is there. */
  String tipAt(String selector, double along) {
    pointAt(selector, along);
    return browser.text("#map-tip");
  }

  void click(String selector, double along) {
    pointAt(selector, along);
    browser.mouse().click().perform();
  }

  /** Turns the wheel, with Ctrl held, over the first shape that matches. */
  void zoomInAt(String selector, int notches) {
    run(
        """
        const {x, y} = graph.$(arguments[0])[0].renderedPosition(), {left, top} = container.getBoundingClientRect();
        for (let notch = 0; notch < arguments[1]; notch++)
          container.dispatchEvent(new WheelEvent("wheel", {deltaY: -100, ctrlKey: true, clientX: left + x, clientY: top + y}));
        """,
        selector,
        notches);
  }

  /** The result of a script, which may use {@code graph}, the map's Cytoscape. */
  double number(String script, Object... arguments) {
    return ((Number) run(script, arguments)).doubleValue();
  }

  private List<String> texts(String script, Object... arguments) {
    return ((List<?>) run(script, arguments)).stream().map(String::valueOf).toList();
  }

  /** Waits two frames first, in which the canvas is fitted and painted. */
  private Object run(String script, Object... arguments) {
    return browser.run(
        "return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
            + (".then(() => {" + TOOLS + script + "})"),
        arguments);
  }
}
