package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.formats.ManagedSwitch;
import io.fabricbeans.health.audit.Naming;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the nodes of a baseline are called, and which adapters make up each host. */
public final class Names implements Naming {
  /** How a node is shown whose name alone would not tell which it is. */
  static final Pattern WITH_GUID = Pattern.compile(".*\\((0x\\p{XDigit}{16})\\)", Pattern.DOTALL);

  /** Names that a command would read as something else. */
  private static final Pattern MISLEADING =
      Pattern.compile(
          "(?i)all|audit-findings|.*(\\[\\d+]|:\\s*\\d+|(<->|↔).*|\\(0x\\p{XDigit}{16}\\))");

  /** A short name that can stand in a list of targets, and is no LID. */
  private static final Pattern PLAIN = Pattern.compile("(?!0[xX])[\\p{L}\\p{N}._/-]+");

  private static final Pattern SPACES = Pattern.compile("\\p{Zs}{2,}|[\\p{Zs}&&[^ ]]");

  private final Baseline baseline;
  private final Map<Guid, String> nameMap;
  private final Map<String, List<Guid>> byName = new HashMap<>();
  private final SortedMap<String, List<Guid>> byHost = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final Map<String, String> joinedHosts;
  private final Map<String, List<Guid>> byShortName = new HashMap<>();
  private final Map<Guid, String> claims = new HashMap<>();
  private final Map<String, List<Guid>> byClaim = new HashMap<>();
  private final Racks racks;
  private final Spelling brief;
  private final Spelling full;

  public Names(Baseline baseline, Map<Guid, String> nameMap) {
    this.baseline = baseline;
    this.nameMap = nameMap;
    this.joinedHosts =
        HostNames.joined(
            baseline.nodes().values().stream()
                .flatMap(node -> Stream.ofNullable(node.host()))
                .toList());
    for (KnownNode node : baseline.nodes().values()) {
      String said = nameMap.containsKey(node.guid()) ? null : node.hostIn(node.description());
      if (said == null || HostNames.same(said, node.host())) {
        byName
            .computeIfAbsent(key(name(node.guid())), unused -> new ArrayList<>(1))
            .add(node.guid());
      } else {
        claims.put(node.guid(), said);
        byClaim.computeIfAbsent(HostNames.key(said), unused -> new ArrayList<>(1)).add(node.guid());
      }
      String host = host(node.guid());
      if (host != null) {
        byHost.computeIfAbsent(host, unused -> new ArrayList<>(1)).add(node.guid());
      }
      shortNames(node)
          .distinct()
          .forEach(
              each ->
                  byShortName
                      .computeIfAbsent(key(each), unused -> new ArrayList<>(1))
                      .add(node.guid()));
    }
    this.racks = new Racks(baseline, this);
    this.brief = new Spelling(baseline::isSwitch, guid -> unambiguous(guid, shortName(guid)));
    this.full = new Spelling(baseline::isSwitch, guid -> unambiguous(guid, name(guid)));
  }

  @Override
  public @Nullable String claim(Guid guid) {
    return claims.get(guid);
  }

  /** Each adapter that has a {@link #claim}, with it. */
  Map<Guid, String> claims() {
    return Collections.unmodifiableMap(claims);
  }

  /** The adapters that claim this host, or that have this name through a claim. */
  List<Guid> claiming(String text) {
    String host = claims.isEmpty() ? null : HostNames.of(text);
    return Stream.ofNullable(host)
        .flatMap(each -> byClaim.getOrDefault(HostNames.key(each), List.of()).stream())
        .filter(guid -> HostNames.same(text, claim(guid)) || name(guid).equalsIgnoreCase(text))
        .sorted()
        .toList();
  }

  private Stream<String> shortNames(KnownNode node) {
    String host = node.host();
    if (host != null) {
      return Stream.of(HostNames.shortName(host)).filter(name -> !name.equals(host));
    }
    return Stream.concat(
        Stream.of(node.description(), name(node.guid()))
            .flatMap(name -> ManagedSwitch.of(name).stream())
            .flatMap(managed -> Stream.concat(Stream.of(managed.system()), managed.shortNames())),
        Stream.ofNullable(nameMap.get(node.guid())).map(name -> name.strip().split("\\s", 2)[0]));
  }

  /** The nodes known as this for short: without a domain, a model, or the rest of a mapped name. */
  List<Guid> shortNamed(String name) {
    return List.copyOf(byShortName.getOrDefault(key(name), List.of()));
  }

  /** The switches of the one director that goes by this name; none if it is anything else. */
  public List<Guid> chassisNamed(String name) {
    List<KnownNode> chips = shortNamed(name).stream().map(baseline.nodes()::get).toList();
    boolean one =
        chips.size() > 1
            && chips.stream().allMatch(KnownNode::isSwitch)
            && chips.stream().map(chip -> chip.hardware().systemImageGuid()).distinct().count() == 1
            && chips.get(0).hardware().systemImageGuid().value() != 0;
    return one ? shortNamed(name) : List.of();
  }

  @Override
  public @Nullable String chassis(Guid chip) {
    KnownNode node = baseline.nodes().get(chip);
    return Stream.ofNullable(node)
        .flatMap(this::shortNames)
        .filter(name -> chassisNamed(name).contains(chip))
        .map(Text::oneLine)
        .findFirst()
        .orElse(null);
  }

  public Map<Guid, String> nameMap() {
    return nameMap;
  }

  /** From the node-name-map, else the description, else the GUID. Untrusted text. */
  @Override
  public String name(Guid guid) {
    KnownNode node = baseline.nodes().get(guid);
    String name = nameMap.getOrDefault(guid, node == null ? "" : node.description()).strip();
    return name.isEmpty() ? guid.toString() : name;
  }

  @Override
  public @Nullable String host(Guid guid) {
    KnownNode node = baseline.nodes().get(guid);
    return node == null || node.host() == null ? null : joined(node.host());
  }

  private String joined(String host) {
    return joinedHosts.getOrDefault(host.toLowerCase(Locale.ROOT), host);
  }

  @Override
  public @Nullable String describedHost(Guid guid) {
    KnownNode node = baseline.nodes().get(guid);
    return node != null && nameMap.containsKey(guid)
        ? HostNames.of(node.description())
        : host(guid);
  }

  @Override
  public String device(Guid guid) {
    KnownNode node = baseline.nodes().get(guid);
    String device = HostNames.deviceOf(Text.oneLine(name(guid)));
    return device.isEmpty() && node != null
        ? HostNames.deviceOf(Text.oneLine(node.description()))
        : device;
  }

  @Override
  public boolean namesItsHost(Guid guid) {
    return host(guid) != null && claim(guid) == null && HostNames.of(name(guid)) != null;
  }

  /** The rack and height that a cabling plan gave the node. */
  public @Nullable Location location(Guid guid) {
    return baseline.remarks().locations().get(guid);
  }

  /**
   * Where these nodes are, to append to a finding: {@code " (leaf1 in rack R01 U40, n1 in rack R01
   * U12)"}, or nothing if no plan has said.
   */
  public String whereabouts(Stream<Guid> nodes) {
    List<String> places =
        nodes
            .filter(guid -> location(guid) != null)
            .map(guid -> requireNonNullElse(host(guid), show(guid)) + " in " + location(guid))
            .distinct()
            .sorted(Text.NATURAL_ORDER)
            .toList();
    return places.isEmpty() ? "" : " (" + Text.some(places) + ")";
  }

  /** Each host with its adapters. */
  public SortedMap<String, List<Guid>> hosts() {
    return Collections.unmodifiableSortedMap(byHost);
  }

  /** The adapters of this host, by any name that they give it and in any letter case. */
  public List<Guid> adaptersOf(String host) {
    return List.copyOf(byHost.getOrDefault(joined(host), List.of()));
  }

  /** The nodes with this name, in any letter case. */
  public List<Guid> named(String name) {
    return List.copyOf(byName.getOrDefault(key(name), List.of()));
  }

  /** The name, or that of a managed switch for short where no other node or rack goes by it. */
  public String shortName(Guid guid) {
    String name = name(guid);
    return ManagedSwitch.of(name).filter(managed -> baseline.isSwitch(guid)).stream()
        .flatMap(ManagedSwitch::shortNames)
        .filter(each -> PLAIN.matcher(each).matches() && !misleads(each, guid))
        .filter(each -> named(each).isEmpty() && adaptersOf(each).isEmpty())
        // A switch and the one that replaced it have one name, and are told apart by their GUIDs.
        .filter(each -> named(name).containsAll(shortNamed(each)))
        .findFirst()
        .orElse(name);
  }

  Racks racks() {
    return racks;
  }

  /** With no name shortened, for attributes and files that programs read. */
  public Spelling inFull() {
    return full;
  }

  /** The short name on one line, with the GUID added where that alone would not tell which node. */
  @Override
  public String show(Guid guid) {
    return brief.show(guid);
  }

  @Override
  public String show(PortId port) {
    return brief.show(port);
  }

  @Override
  public String show(Link link) {
    return brief.show(link);
  }

  /** Both ends, in the order in which they are shown. */
  public List<PortId> ends(Link link) {
    return brief.ends(link);
  }

  private String unambiguous(Guid guid, String name) {
    boolean shared =
        claim(guid) != null
            || named(name(guid)).size() > 1
            || !List.of(guid).containsAll(adaptersOf(name));
    return Text.oneLine(name).replace("<->", "<=>")
        + (shared || misleads(name, guid) ? " (" + guid + ")" : "");
  }

  private boolean misleads(String name, Guid guid) {
    return MISLEADING.matcher(Text.oneLine(name)).matches()
        || !NodeLookup.guidIn(name).orElse(guid).equals(guid)
        || !racks.nodesOf(name).isEmpty();
  }

  /** What stays of a name wherever it is shown, and then copied. */
  static String key(String name) {
    // Mail and chat shrink runs of spaces. Plugin output cannot hold the three characters below.
    return SPACES
        .matcher(Text.oneLine(name))
        .replaceAll(" ")
        .strip()
        .toLowerCase(Locale.ROOT)
        .replace(';', ':')
        .replace('|', '/')
        .replace('\\', '/');
  }
}
