package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.transport.MadAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Answers NVIDIA's vendor class: GeneralInfo, and registers through attribute 0x0051. It shares no
 * table of offsets with the decoder.
 */
final class RegisterAgent {

  private static final int GENERAL_INFO = 0x0017;
  private static final int ACCESS_REGISTER = 0x0051;
  private static final int STATUS_NO_SUCH_CLASS = 0x04;
  private static final int STATUS_NO_SUCH_REGISTER = 0x14;
  private static final int DATA = 32;
  private static final int REGISTER = 36;
  private static final int BLOCK_SIZE = 220;

  private RegisterAgent() {}

  /** NVIDIA's own tools ask for GeneralInfo without the VS_Key. */
  static boolean needsKey(Mad request) {
    return request.get(Mad.ATTRIBUTE_ID) != GENERAL_INFO;
  }

  /** The reply, or null if the node sends none. */
  static @Nullable Mad answer(Mad request, MadAddress to, DevicePort endpoint) {
    Device device = endpoint.device;
    if (device.refusesVendorMads) {
      return request.response(
          device.model == DeviceModel.SHARP_NODE ? STATUS_NO_SUCH_CLASS : Mad.STATUS_UNSUPPORTED);
    }
    if (device.ignoresVendorClass
        || !device.hardware.isMellanox()
        || !Delivery.generalQueuePair(to)) {
      return null;
    }
    Mad reply = request.response(0);
    int attribute = request.get(Mad.ATTRIBUTE_ID);
    if (request.get(Mad.METHOD) != Mad.GET) {
      reply.set(Mad.STATUS, Mad.STATUS_UNSUPPORTED);
    } else if (request.carries(ClassPortInfo.ATTRIBUTE)) {
      reply.data().set(ClassPortInfo.BASE_VERSION, 1).set(ClassPortInfo.CLASS_VERSION, 1);
    } else if (attribute == GENERAL_INFO) {
      ByteBuffer info = ByteBuffer.wrap(reply.bytes()).slice(DATA, Mad.SIZE - DATA);
      ChassisRegisters.writeFirmware(info, device);
      info.putInt(0x80, device.lacksRegisters ? 0 : 1 << 20);
    } else if (attribute == ACCESS_REGISTER && !device.lacksRegisters) {
      reply.set(Mad.STATUS, access(reply, endpoint));
    } else {
      reply.set(Mad.STATUS, Mad.STATUS_UNSUPPORTED);
    }
    device.chassis().onVendorRequest.accept(request.get(Mad.MODIFIER));
    return reply;
  }

  /** Replaces the request in {@code mad} with the block that it asks for, and gives the status. */
  private static int access(Mad mad, DevicePort endpoint) {
    int id = mad.get(Mad.MODIFIER);
    ByteBuffer bytes = ByteBuffer.wrap(mad.bytes());
    int block = bytes.getShort(DATA);
    if (endpoint.device.refusedRegisters.contains(id)) {
      return STATUS_NO_SUCH_REGISTER;
    }
    if (block < 0 || block > 1) {
      return Mad.STATUS_INVALID_VALUE;
    }
    ByteBuffer register = ByteBuffer.allocate(2 * BLOCK_SIZE).putLong(0, bytes.getLong(REGISTER));
    boolean known;
    if (id >> Byte.SIZE == 0x50) {
      DevicePort port = PortRegisters.portOf(register, endpoint);
      if (port == null && id != PortRegisters.PCAM) {
        return Mad.STATUS_INVALID_VALUE;
      }
      known = PortRegisters.write(id, register, port == null ? endpoint : port);
    } else {
      known = ChassisRegisters.write(id, register, endpoint.device);
    }
    bytes.put(REGISTER, register, block * BLOCK_SIZE, BLOCK_SIZE);
    return known ? 0 : STATUS_NO_SUCH_REGISTER;
  }

  /** Pads with NULs, and cuts what is too long. */
  static void putText(ByteBuffer bytes, int offset, int size, String text) {
    bytes.put(offset, Arrays.copyOf(text.getBytes(StandardCharsets.UTF_8), size));
  }
}
