package io.fabricbeans.infiniband.physical;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.transport.Request;

/**
 * All that is ever asked about the physical layer. Each is a Get of zeros but for the fields that
 * say what to read, since one stray bit in a register can clear counters or reset a module. The
 * vendor's other attributes take locks or reset the device, and its other ways to a register are
 * Sets.
 */
enum Question {
  IDENTITY(MadClass.LID_ROUTED, NodeInfo.ATTRIBUTE),
  FEC_MODE(MadClass.DIRECTED_ROUTE, new Attribute("PortInfoExtended", 0x0033, 8)),
  COUNTER_CLAIMS(MadClass.PERFORMANCE, ClassPortInfo.ATTRIBUTE),
  FEC_BLOCKS(MadClass.PERFORMANCE, new Attribute("PortExtendedSpeedsCounters", 0x001F, 152)),
  RCV_ERROR_DETAILS(MadClass.PERFORMANCE, new Attribute("PortRcvErrorDetails", 0x0015, 16)),
  XMIT_DISCARD_DETAILS(MadClass.PERFORMANCE, new Attribute("PortXmitDiscardDetails", 0x0016, 12)),
  GENERAL_INFO(MadClass.VENDOR, new Attribute("GeneralInfo", 0x0017, 0x88)),

  PCAM(0x507F, Index.NONE, 0, 0),
  PLIB(0x500A, Index.LOCAL_PORT, 0, 0),
  PMLP(0x5002, Index.LOCAL_PORT, 0, 0),
  PPHCR(0x503E, Index.LOCAL_PORT, 0, 0),
  PPCNT_STATISTICS(0x5008, Index.LOCAL_PORT, 0x16, 0),
  PPCNT_HISTOGRAM(0x5008, Index.LOCAL_PORT, 0x23, 0),
  PDDR_STATE(0x5031, Index.LOCAL_PORT, 0, 0),
  PDDR_TROUBLE(0x5031, Index.LOCAL_PORT, 0, 1),
  PDDR_MODULE(0x5031, Index.LOCAL_PORT, 0, 3),
  PDDR_MODULE_MICROWATTS(0x5031, Index.LOCAL_PORT, 0, 1 << 29 | 3),
  PDDR_LINK_DOWN(0x5031, Index.LOCAL_PORT, 0, 6),
  MSGI(0x9021, Index.NONE, 0, 0),
  MTMP(0x900A, Index.NONE, 0, 0),
  MFCR(0x9001, Index.NONE, 0, 0),
  MFSM(0x9003, Index.TACHOMETER, 0, 0),
  MFSL(0x9004, Index.TACHOMETER, 0, 0),
  FORE(0x9007, Index.NONE, 0, 0),
  MSPS(0x900D, Index.NONE, 0, 0);

  /** Where a register's first word takes the number of what is asked about. */
  private enum Index {
    NONE,
    LOCAL_PORT,
    TACHOMETER;

    int placed(int number) {
      return switch (this) {
        case NONE -> 0;
        case LOCAL_PORT -> (number & 0xFF) << 16;
        case TACHOMETER -> (number & 0xF) << 24;
      };
    }
  }

  /** A register follows the number of its block. The first block holds all that we read. */
  private static final int REGISTER_START = 4;

  private static final Field PORT_SELECT = new Field(8, 8);
  private static final Field FIRST_WORD = new Field(0, 32);
  private static final Field SECOND_WORD = new Field(32, 32);

  final MadClass madClass;

  @SuppressWarnings("ImmutableEnumChecker") // a record of immutable parts
  private final Attribute attribute;

  private final int register;
  private final Index index;
  private final int firstWord;
  private final int secondWord;

  Question(MadClass madClass, Attribute attribute) {
    this.madClass = madClass;
    this.attribute = attribute;
    this.register = 0;
    this.index = Index.NONE;
    this.firstWord = 0;
    this.secondWord = 0;
  }

  Question(int register, Index index, int firstWord, int secondWord) {
    this.madClass = MadClass.VENDOR;
    this.attribute = new Attribute("AccessRegisterGMP", 0x0051, 224);
    this.register = register;
    this.index = index;
    this.firstWord = firstWord;
    this.secondWord = secondWord;
  }

  /** The request about the port or tachometer {@code number}. */
  Request to(InspectedDevice device, int number) {
    if (madClass.smp()) {
      return device.request(madClass, attribute, number);
    }
    Request request = device.request(madClass, attribute, 0);
    if (madClass == MadClass.PERFORMANCE) {
      return request.with(mad -> mad.data().set(PORT_SELECT, number));
    }

    return request
        .named(register == 0 ? attribute.name() : name())
        .with(
            mad ->
                mad.set(Mad.MODIFIER, register)
                    .data()
                    .at(REGISTER_START)
                    .set(FIRST_WORD, firstWord | index.placed(number))
                    .set(SECOND_WORD, secondWord));
  }

  /** A copy of the attribute or register in a reply. */
  Words answerIn(Block reply) {
    int start = register == 0 ? 0 : REGISTER_START;
    int size = attribute.size() - start;
    return new Words(Block.ofSize(size).fill(reply.at(start), size));
  }
}
