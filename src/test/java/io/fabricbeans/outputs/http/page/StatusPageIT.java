package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.outputs.http.page.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.Watch;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The page in a real browser, on a small simulated fabric to which each test does something. */
class StatusPageIT {
  private static final FatTree TREE = FatTree.of(2, 3, 2);
  private static final String MARKUP = "<img src=x onerror=alert(1)><b id='x'>&amp;";
  private static final PageServer SERVER = new PageServer();

  private final Browser browser = Browser.chromium();
  private final MapPicture map = new MapPicture(browser);
  private final Watch watch =
      new Watch(
              Topology.of(
                  TREE.topology().nodes().values().stream().map(StatusPageIT::withMarkup).toList(),
                  TREE.topology().origin()))
          .start();
  private final String url = SERVER.show(watch.fabrics());

  private static Node withMarkup(Node node) {
    return node.guid().equals(TREE.leaf(2))
        ? new Node(node.guid(), MARKUP, node.hardware(), node.ports())
        : node;
  }

  @AfterEach
  void leave() {
    browser.reset();
    watch.close();
  }

  @AfterAll
  static void stop() {
    SERVER.close();
  }

  private void openTheOverview() {
    browser.open(url);
    eventually(() -> assertThat(browser.text("#map-legend")).contains("no finding"));
  }

  @Test
  void aMissingSwitchStaysOnTheMapAndItsNameStaysText() {
    List.of(1, 2).forEach(spine -> watch.sim.port(TREE.uplink(2, spine)).unlink());
    watch.sweep();
    openTheOverview();

    assertThat(browser.text(".findings")).contains("switch " + MARKUP);
    assertThat(browser.texts(".findings a")).contains(MARKUP);
    eventually(
        () ->
            assertThat(map.labels(".switch.missing"))
                .singleElement()
                .asString()
                .contains("missing"));
    eventually(
        () -> {
          map.pointAt("#" + TREE.leaf(2), 0);
          assertThat(browser.text("#map-tip strong")).isEqualTo(MARKUP);
        });
    assertNoMarkup();

    map.click("#" + TREE.leaf(2), 0);
    eventually(() -> assertThat(browser.text("h1")).isEqualTo(MARKUP));
    assertThat(browser.text(".title")).contains("unreachable");
    assertNoMarkup();
  }

  @Test
  void findsANodeByNameGuidOrLid() {
    Object lid = watch.sim.port(PortId.ofNode(TREE.spine(2))).lid();
    browser.open(url);
    for (Object text : List.of("SPINE02", TREE.spine(2), lid)) {
      search(text.toString());
      assertThat(browser.texts(".matches a")).first().isEqualTo("spine02");
    }
    search("<img");
    assertThat(browser.texts(".matches a")).containsExactly(MARKUP);
    assertNoMarkup();
  }

  @Test
  void findsAHostThatIsDownByItsLidOrItsPortsGuid() {
    String lid = watch.read(TREE.hostPort(6), "Lid").toString();
    String guid = watch.read(TREE.hostPort(6), "PortGuid").toString();
    watch.sim.port(TREE.hostPort(6)).unlink();
    watch.sweep();
    browser.open(url);

    for (String text : List.of(lid, guid, guid.substring(6))) {
      search(text);
      assertThat(browser.texts(".matches td.text"))
          .anySatisfy(row -> assertThat(row).contains("node0006", "unreachable"));
    }
  }

  @Test
  void showsWhatASilenceHidesOnRequest() {
    watch.sim.port(TREE.uplink(1, 2)).unlink();
    watch.sweep();
    watch.call("silence", "leaf01:" + TREE.uplink(1, 2).number(), "1h", "recabling");
    openTheOverview();
    assertThat(browser.text(".findings")).contains("1 silenced").doesNotContain("spine02[1]");

    browser.click(".findings summary");
    watch.sim.port(TREE.uplink(3, 2)).unlink();
    watch.sweep();
    browser.hurry();

    eventually(() -> assertThat(browser.text(".findings")).contains("spine02[3]"));
    assertThat(browser.inSight(".findings details tr"))
        .singleElement()
        .asString()
        .contains("spine02[1]", "down");
  }

  @Test
  void theAgeOfTheDataIgnoresTheBrowsersClock() {
    openTheOverview();
    unplug();
    eventually(() -> assertThat(browser.text("#alarm")).contains("not answering"));
    String before = browser.text("#alarm");

    browser.run("const real = Date.now; Date.now = () => real() + 5 * 3600_000");

    eventually(() -> assertThat(browser.text("#alarm")).isNotEqualTo(before));
    assertThat(browser.text("#alarm")).containsPattern("from \\d+ s ago");
    assertThat(browser.text("#age")).containsPattern("Polled \\d+ (s|min) ago");
  }

  @Test
  void saysSoWhenAnAddressNamesNothing() {
    browser.open(url + "#/fabric=fabric0&node=0x1");
    eventually(() -> assertThat(browser.text("h1")).contains("no node with this GUID"));
    browser.open(url + "#/fabric=<b id='x'>");
    eventually(() -> assertThat(browser.text("h1")).contains("no fabric called “<b id='x'>”"));
    assertThat(browser.text("#alarm")).isEmpty();
  }

  @Test
  void allowsNoInlineCodeAndNoOtherSite() {
    openTheOverview();
    assertThat(
            browser.run(
                "return fetch(location).then(page => page.headers.get('Content-Security-Policy'))"))
        .asString()
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe", "*", "http");
    assertThat(
            (List<?>)
                browser.run(
                    "return performance.getEntriesByType('resource').map(each => each.name)"))
        .isNotEmpty()
        .allSatisfy(loaded -> assertThat(loaded).asString().startsWith(url));
  }

  @Test
  void aPhoneSaysThatItIsStaleWhereverItIsScrolled() {
    browser.resize(390, 700);
    openTheOverview();
    browser.scrollTo(".findings");
    assertThat(browser.number("scrollY")).isGreaterThan(150);
    assertThat(browser.inSight(".findings .nothing")).containsExactly("Nothing needs attention.");

    unplug();

    eventually(
        () -> assertThat(browser.inSight("#alarm p")).singleElement().asString().contains("stale"));
    assertThat(browser.inSight(".findings .nothing")).singleElement().asString().contains("stale");
    assertThat(browser.text("main")).doesNotContain("Nothing needs attention", "Nothing found");
    browser.scrollTo(".events");
    assertThat(browser.inSight("#alarm p")).hasSize(1);
  }

  @Test
  void aPageThatWakesUpIsStaleBeforeItsRequestFails() {
    openTheOverview();

    // The request that hangs comes first, so that no answer can follow the jump of the clock.
    browser.run("window.fetch = () => new Promise(() => {})");
    browser.hurry();
    browser.run(
        "const real = performance.now.bind(performance); performance.now = () => real() +"
            + " 3600_000");

    eventually(
        () ->
            assertThat(browser.inSight("#alarm p"))
                .singleElement()
                .asString()
                .contains("stale", "min ago"));
  }

  @Test
  void dataThatTheDaemonDoubtsIsNoGoodNews() {
    watch.pass(Duration.ofMinutes(5));
    browser.resize(390, 700);

    for (String view : List.of("check=links", "work=true")) {
      browser.open(url + "#/" + view);
      eventually(() -> browser.scrollTo("#view .nothing"));
      assertThat(browser.inSight("#alarm p")).singleElement().asString().contains("stale");
      assertThat(browser.inSight("#view .nothing"))
          .singleElement()
          .asString()
          .containsPattern("^Not known|^No work can be listed");
    }
  }

  @Test
  void aRefreshKeepsTheFocusAndASelectionInALineThatChanges() {
    Runnable takeErrors =
        () -> {
          watch.sim.port(TREE.uplink(1, 1)).add(Counter.SYMBOL_ERRORS, 500);
          watch.poll();
        };
    takeErrors.run();
    openTheOverview();
    browser.run(
        """
        const cell = document.querySelector(".findings .text");
        const words = [...cell.childNodes].find((each) => each.data?.includes("+500"));
        cell.querySelector("a").focus();
        getSelection().setBaseAndExtent(words, 2, words, 20);
        """);

    takeErrors.run();
    browser.hurry();

    eventually(() -> assertThat(browser.text(".findings")).contains("+1000"));
    assertThat(browser.run("return String(getSelection())")).isEqualTo("SymbolErrorCounter");
    assertThat(browser.inSight(":focus")).containsExactly("leaf01[3]");
  }

  @Test
  void aRowThatChangesItsRankKeepsTheSelectionAndTheFocus() {
    browser.open(url);

    Object seen =
        browser.run(
            """
            return import(new URL("page/dom.js", location).href).then(({ h, keyed, update }) => {
              const list = document.body.appendChild(h("div"));
              const show = (keys) => update(list, [...keys].map((key) => keyed(key, h("p", h("button", key)))));
              show("abcd");
              list.children[2].firstChild.focus();
              getSelection().selectAllChildren(list.children[2]);
              const seen = ["cabd", "dbac", "bcd", "ecdb"].map((keys) => {
                show(keys);
                return `${list.textContent} ${getSelection()} ${document.activeElement.tagName}`;
              });
              list.remove();
              return seen.join();
            });
            """);

    assertThat(seen).isEqualTo("cabd c BUTTON,dbac c BUTTON,bcd c BUTTON,ecdb c BUTTON");
  }

  private void unplug() {
    browser.run("window.fetch = () => Promise.reject(new Error('unplugged'))");
    browser.hurry();
  }

  private void search(String text) {
    browser.element("#search").clear();
    browser.element("#search").sendKeys(text);
    eventually(() -> assertThat(browser.text(".matches h2")).contains("“" + text + "”"));
  }

  private void assertNoMarkup() {
    assertThat(browser.texts("main img, main b, #x")).isEmpty();
  }
}
