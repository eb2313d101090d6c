package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.PortSamplesControl;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.model.WaitTick;
import org.jspecify.annotations.Nullable;

/** Answers the performance management requests that reach a node. */
final class CounterAgent {
  private static final int REDIRECTED_QP = 0x47;
  private static final int REDIRECTED_Q_KEY = 0x1234_5678;

  private static final int QUANTUM = 0xD2F0;
  private static final int CONNECTX_6 = 0x101B;

  private CounterAgent() {}

  /** The reply, or null if the node sends none. */
  static @Nullable Mad answer(
      Conditions conditions, Mad request, MadAddress to, DevicePort endpoint) {
    Device device = endpoint.device;
    boolean redirected =
        device.redirects && to.qp() == REDIRECTED_QP && to.qKey() == REDIRECTED_Q_KEY;
    if (device.countersSilent || !(redirected || Delivery.generalQueuePair(to))) {
      return null;
    }
    if (device.redirects && !redirected) {
      return redirection(conditions, request, endpoint);
    }
    return attribute(request, endpoint);
  }

  private static Mad attribute(Mad request, DevicePort endpoint) {
    Device device = endpoint.device;
    if (request.carries(ClassPortInfo.ATTRIBUTE)) {
      Mad reply = request.response(0);
      reply
          .data()
          .set(ClassPortInfo.BASE_VERSION, 1)
          .set(ClassPortInfo.CLASS_VERSION, 1)
          .set(
              ClassPortInfo.CAPABILITY_MASK,
              device.counterSupport.mask | FecAttributes.COUNTS_REED_SOLOMON)
          .set(ClassPortInfo.CAPABILITY_MASK2, device.counterSupport.mask2);
      return reply;
    }
    if (request.carries(PortSamplesControl.ATTRIBUTE)) {
      Mad reply = request.response(0);
      reply.data().set(PortSamplesControl.TICK, tick(device).bytes() - 1);
      return reply;
    }
    if (request.carries(CounterAttribute.NARROW.attribute())) {
      return counters(request, endpoint, false);
    }
    if (request.carries(CounterAttribute.EXTENDED.attribute())
        && device.counterSupport != CounterSupport.NARROW_ONLY) {
      return counters(request, endpoint, true);
    }
    if (FecAttributes.isCounters(request) && device.counterSupport != CounterSupport.NARROW_ONLY) {
      DevicePort port = selected(request, endpoint);
      return port == null
          ? request.response(Mad.STATUS_INVALID_VALUE)
          : FecAttributes.counters(request, port);
    }
    return request.response(Mad.STATUS_UNSUPPORTED);
  }

  /** Quantum counts in bytes of the whole port, and so may the adapters of its time. */
  static WaitTick tick(Device device) {
    int first = device.isSwitch() ? QUANTUM : CONNECTX_6;
    return device.hardware.isMellanox() && device.hardware.deviceId() >= first
        ? new WaitTick(8, false)
        : new WaitTick(32, true);
  }

  private static @Nullable DevicePort selected(Mad request, DevicePort endpoint) {
    DevicePort port = endpoint.device.jack(request.data().get(CounterAttribute.PORT_SELECT));
    return port != null && (port.device.hasPlanes ? port : port.endpoint()).equals(endpoint)
        ? port
        : null;
  }

  private static Mad redirection(Conditions conditions, Mad request, DevicePort endpoint) {
    Mad reply = request.response(Mad.STATUS_REDIRECT);
    int size = ClassPortInfo.ATTRIBUTE.size();
    reply
        .data()
        .fill(Block.ofSize(size), size)
        .set(ClassPortInfo.REDIRECT_LID, endpoint.lid)
        .set(ClassPortInfo.REDIRECT_SL, endpoint.device.serviceLevel)
        .set(ClassPortInfo.REDIRECT_P_KEY, conditions.pKey)
        .set(ClassPortInfo.REDIRECT_QP, REDIRECTED_QP)
        .set(ClassPortInfo.REDIRECT_Q_KEY, REDIRECTED_Q_KEY);
    return reply;
  }

  private static Mad counters(Mad request, DevicePort endpoint, boolean extended) {
    DevicePort port = selected(request, endpoint);
    if (port == null) {
      return request.response(Mad.STATUS_INVALID_VALUE);
    }
    Mad reply = request.response(0);
    Block data = reply.data();
    CounterBank bank = port.currentCounters();
    if (!endpoint.device.echoesPortSelect) {
      data.set(CounterAttribute.PORT_SELECT, 0);
    }
    boolean set = request.get(Mad.METHOD) == Mad.SET;
    for (CounterAttribute.Slot slot :
        (extended ? CounterAttribute.EXTENDED : CounterAttribute.NARROW).slots()) {
      long value = 0;
      boolean dead = extended && endpoint.device.countedOnlyNarrow.contains(slot.counter());
      if (bank != null && !dead && endpoint.device.counterSupport.has(slot.counter(), extended)) {
        if (set && data.get(slot.select()) != 0) {
          bank.clear(slot.counter());
        }
        value = bank.get(slot.counter());
      }
      long maximum = slot.value().maximum();
      data.set(slot.value(), Long.compareUnsigned(value, maximum) > 0 ? maximum : value);
    }
    return reply;
  }
}
