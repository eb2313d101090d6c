package io.fabricbeans.model;

import java.util.List;
import java.util.function.IntPredicate;

/**
 * The partitions of a port.
 *
 * @param keys of 16 bits each, in the table's order and without its empty places
 */
public record PKeyTable(List<Integer> keys) {
  /** The bit of a key that says that the port is a full member. The others name the partition. */
  public static final int FULL = 0x8000;

  /** The partition that the subnet manager puts every port in. */
  public static final int DEFAULT_PARTITION = 0x7FFF;

  public PKeyTable {
    keys = List.copyOf(keys);
  }

  public static int partitionOf(int key) {
    return key & ~FULL;
  }

  /** As partitions.conf has it: {@code 0x7fff}. */
  public static String show(int partition) {
    return "0x%04x".formatted(partition);
  }

  /** In rising order, each once. */
  public List<Integer> partitions() {
    return keys.stream().map(PKeyTable::partitionOf).distinct().sorted().toList();
  }

  public boolean isMemberOf(int partition) {
    return keys.contains(partition) || isFullMemberOf(partition);
  }

  public boolean isFullMemberOf(int partition) {
    return keys.contains(partition | FULL);
  }

  /** Each partition with the port's membership, such as {@code 0x7fff=full}. */
  public List<String> memberships() {
    return partitions().stream()
        .map(each -> show(each) + (isFullMemberOf(each) ? "=full" : "=limited"))
        .toList();
  }

  public PKeyTable only(IntPredicate wanted) {
    return new PKeyTable(keys.stream().filter(wanted::test).toList());
  }

  /** Each partition that both tables have, with the lesser membership. */
  public PKeyTable within(PKeyTable other) {
    return new PKeyTable(
        partitions().stream()
            .filter(other::isMemberOf)
            .map(each -> isFullMemberOf(each) && other.isFullMemberOf(each) ? each | FULL : each)
            .toList());
  }
}
