package io.fabricbeans.sources.omnipath.records;

/** The subnet administrator's tables that make up a fabric. */
public enum ManagerTable {
  NODES(0x11, 116),
  PORTS(0x12, 378),
  MANAGERS(0x18, 34),
  LINKS(0x20, 12),
  COSTS(0xA3, 516),
  CABLES(0x88, 72);

  private final int attribute;
  private final int recordSize;

  ManagerTable(int attribute, int recordSize) {
    this.attribute = attribute;
    this.recordSize = recordSize;
  }

  public int attribute() {
    return attribute;
  }

  public int recordSize() {
    return recordSize;
  }

  /** What any query for this table must give. */
  public Struct query() {
    return this == CABLES
        ? blank()
            .set(CableRecord.ADDRESS, CableRecord.PAGE)
            .set(CableRecord.LENGTH, CableRecord.PAGE - 1)
        : blank();
  }

  /** The fields of {@link #query} that count. */
  public long componentMask() {
    return this == CABLES ? CableRecord.BY_LENGTH_AND_ADDRESS : 0;
  }

  public Struct blank() {
    return Struct.ofSize(recordSize);
  }
}
