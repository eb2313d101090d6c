package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.DiscardDetails;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Speed;
import java.nio.ByteBuffer;

/** Encodes the standard's attributes about error correction, and the details of errors. */
final class FecAttributes {
  static final int PORT_INFO_EXTENDED = 0x0033;
  static final int RS_544 = 4;

  /** In the performance agent's ClassPortInfo. */
  static final int COUNTS_REED_SOLOMON = 1 << 14;

  private static final int RS_528 = 2;
  private static final int FIRE_CODE = 1;
  private static final int RCV_ERROR_DETAILS = 0x0015;
  private static final int XMIT_DISCARD_DETAILS = 0x0016;
  private static final int EXTENDED_SPEEDS_COUNTERS = 0x001F;
  private static final int DATA = 64;

  private FecAttributes() {}

  static int mode(DevicePort port) {
    Speed speed = port.rate.speed();
    if (speed.compareTo(Speed.HDR) >= 0) {
      return RS_544;
    }
    if (speed.equals(Speed.EDR)) {
      return RS_528;
    }
    return speed.equals(Speed.FDR) ? FIRE_CODE : 0;
  }

  static Mad portInfoExtended(Mad request, DevicePort port) {
    Mad reply = request.response(0);
    ByteBuffer.wrap(reply.bytes()).putInt(DATA, 1).putShort(DATA + 4, (short) mode(port));
    return reply;
  }

  static boolean isCounters(Mad request) {
    int id = request.get(Mad.ATTRIBUTE_ID);
    return request.get(Mad.METHOD) == Mad.GET
        && (id == RCV_ERROR_DETAILS
            || id == XMIT_DISCARD_DETAILS
            || id == EXTENDED_SPEEDS_COUNTERS);
  }

  /** Every receive error is a physical one. */
  static Mad counters(Mad request, DevicePort port) {
    Mad reply = request.response(0);
    ByteBuffer data = ByteBuffer.wrap(reply.bytes()).slice(DATA, Mad.SIZE - DATA);
    switch (request.get(Mad.ATTRIBUTE_ID)) {
      case RCV_ERROR_DETAILS -> data.putShort(4, narrow(port, Counter.RCV_ERRORS));
      case XMIT_DISCARD_DETAILS -> discardDetails(port, reply.data());
      default -> {
        ReceivedBits counts = port.receiver().read(port);
        boolean reedSolomon = mode(port) >= RS_528;
        data.putInt(reedSolomon ? 140 : 44, saturated(counts.raw))
            .putInt(reedSolomon ? 144 : 92, saturated(counts.effective));
      }
    }
    return reply;
  }

  private static void discardDetails(DevicePort port, Block data) {
    CounterBank bank = port.currentCounters();
    if (bank == null) {
      return;
    }
    long inactive = bank.get(Counter.INACTIVE_DISCARDS);
    if (port.device.model == DeviceModel.CONNECTX_7) {
      data.set(DiscardDetails.INACTIVE, inactive & 0xFFFF);
    } else {
      data.set(DiscardDetails.INACTIVE, capped(inactive))
          .set(DiscardDetails.HEAD_OF_QUEUE_LIFETIME, capped(bank.expired()));
    }
  }

  private static short narrow(DevicePort port, Counter counter) {
    CounterBank bank = port.currentCounters();
    return (short) capped(bank == null ? 0 : bank.get(counter));
  }

  private static long capped(long count) {
    return Long.compareUnsigned(count, 0xFFFF) > 0 ? 0xFFFF : count;
  }

  private static int saturated(double count) {
    return (int) Math.min((long) count, 0xFFFF_FFFFL);
  }
}
