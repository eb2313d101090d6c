package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.NoticeAttribute;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.infiniband.umad.UmadPorts;
import io.fabricbeans.model.FabricException;

/**
 * Run under ibsim on a switch, sends its manager link-integrity traps, which ibsim never raises.
 */
final class TrapSender {
  private static final int METHOD_TRAP = 0x05;
  private static final int URGENT = 1;

  private TrapSender() {}

  /** Takes the switch's port and the number of traps. */
  public static void main(String[] arguments) throws FabricException {
    HostPorts host = new UmadPorts();
    HostPort own = host.list().get(0);
    int lid = own.address().lid().value();
    // Left open: the manager's answers may still be on their way, and would crash ibsim's client.
    MadTransport transport = host.open(own);
    for (int sent = 1; sent <= Integer.parseInt(arguments[1]); sent++) {
      Mad trap = new Mad().begin(MadClass.LID_ROUTED, METHOD_TRAP, NoticeAttribute.ATTRIBUTE, 0);
      trap.set(Mad.TRANSACTION_ID_LOW, sent)
          .data()
          .set(NoticeAttribute.IS_GENERIC, 1)
          .set(NoticeAttribute.TYPE, URGENT)
          .set(NoticeAttribute.PRODUCER, NodeInfo.TYPE_SWITCH)
          .set(NoticeAttribute.TRAP_NUMBER, 129)
          .set(NoticeAttribute.ISSUER_LID, lid)
          .set(NoticeAttribute.LID, lid)
          .set(NoticeAttribute.PORT, Integer.parseInt(arguments[0]));
      transport.send(trap, MadAddress.smp(own.subnet().smLid()), 0);
      transport.receive(10);
    }
  }
}
