package io.fabricbeans.health.findings;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.findings.GroupingRules.Bond;
import io.fabricbeans.health.findings.GroupingRules.Rule;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * "One alert for each cause": joins findings by the {@link GroupingRules}. Each rule chooses among
 * the findings that the rules before it have left.
 */
public final class Grouping {
  private final Names names;
  private final Wording wording;
  private final List<Rule> rules;

  public Grouping(Situation situation) {
    this.names = situation.names();
    this.wording = new Wording(situation.snapshot());
    this.rules = new GroupingRules(situation).all();
  }

  /** The findings, joined by all rules, as they are shown. */
  public List<Group> groups(List<Finding> findings) {
    return groups(rules, findings);
  }

  /**
   * The findings, joined only where they are parts of one fault. Such groups do not depend on when
   * each finding began.
   */
  public List<Group> groupsOfOneFault(List<Finding> findings) {
    return groups(rulesOfOneFault(), findings);
  }

  private List<Rule> rulesOfOneFault() {
    return rules.stream().filter(rule -> rule.bond() == Bond.ONE_FAULT).toList();
  }

  private List<Group> groups(List<Rule> chosen, List<Finding> findings) {
    List<Group> groups = new ArrayList<>();
    List<Finding> rest =
        apply(
            chosen,
            findings,
            (rule, set) -> {
              List<Finding> members = worstFirst(set.getValue());
              groups.add(
                  new Group(
                      members.get(0).kind().check() + "/group/" + rule.name() + "/" + set.getKey(),
                      rule.headline().apply(set.getKey(), members),
                      members,
                      rule.bond() == Bond.ONE_FAULT ? 1 : faults(members).size()));
            });
    rest.forEach(each -> groups.add(new Group(each.id(), wording.line(each), List.of(each), 1)));
    groups.sort(Group.WORST_FIRST);
    return groups;
  }

  /** Joined only where they are parts of one fault. */
  List<List<Finding>> faults(List<Finding> findings) {
    List<List<Finding>> faults = new ArrayList<>();
    apply(rulesOfOneFault(), findings, (rule, set) -> faults.add(set.getValue()))
        .forEach(each -> faults.add(List.of(each)));
    return faults;
  }

  /** The sets that the {@link Bond#ALIKE} rules find. */
  List<List<Finding>> alike(List<Finding> findings) {
    List<List<Finding>> alike = new ArrayList<>();
    apply(
        rules,
        findings,
        (rule, set) -> {
          if (rule.bond() == Bond.ALIKE) {
            alike.add(set.getValue());
          }
        });
    return alike;
  }

  /** Returns the findings that no rule took. */
  private static List<Finding> apply(
      List<Rule> rules,
      List<Finding> findings,
      BiConsumer<Rule, Map.Entry<?, List<Finding>>> take) {
    List<Finding> rest = new ArrayList<>(findings);
    for (Rule rule : rest.isEmpty() ? List.<Rule>of() : rules) {
      Set<String> taken = new HashSet<>();
      for (Map.Entry<?, List<Finding>> set : rule.sets().apply(rest).entrySet()) {
        List<String> ids = set.getValue().stream().map(Finding::id).toList();
        if (ids.stream().noneMatch(taken::contains)) {
          taken.addAll(ids);
          take.accept(rule, set);
        }
      }
      if (!taken.isEmpty()) {
        rest.removeIf(each -> taken.contains(each.id()));
      }
    }
    return rest;
  }

  /** Findings of equal rank are sorted by name, so that no order depends on GUIDs. */
  private List<Finding> worstFirst(List<Finding> findings) {
    return Text.sorted(findings.stream(), this::sortName).stream()
        .sorted(Finding.WORST_FIRST)
        .toList();
  }

  private String sortName(Finding finding) {
    Link cable = finding.cable();
    return cable != null
        ? names.show(cable)
        : finding.ports().findFirst().map(names::show).orElse("");
  }
}
