package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.RefusedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Disables or enables one port of a switch, whose route and identity have just been confirmed. */
final class PortControl {
  /** In a Set, zero in each of these means no change. */
  private static final List<Field> LEFT_ALONE =
      List.of(
          PortInfo.STATE,
          PortInfo.WIDTH_ENABLED,
          PortInfo.SPEED_ENABLED,
          PortInfo.SPEED_EXT_ENABLED,
          PortInfo.SPEED_EXT2_ENABLED,
          PortInfo.CLIENT_REREGISTER);

  private final LocalEnd local;
  private final MappedPort port;
  private @Nullable RefusedException refusal;

  PortControl(LocalEnd local, MappedPort port) {
    this.local = local;
    this.port = port;
  }

  /** Returns why the port was not switched, or null if it was. */
  @Nullable RefusedException setEnabled(boolean enabled) throws FabricException {
    Endpoint endpoint = port.endpoint;
    if (!endpoint.reached) {
      return new RefusedException("the switch of " + port.id + " does not answer");
    }
    if (!enabled && endpoint.via != null && endpoint.via.peer == port) {
      return new RefusedException(
          port.id + " is our only way to its switch, so it could not be enabled again");
    }
    local.submit(
        portInfo(0)
            .then(info -> write(info, enabled))
            .otherwise(
                failure ->
                    refusal =
                        new RefusedException("the switch did not tell the state of " + port.id)));
    local.run();
    return refusal;
  }

  private void write(Block current, boolean enabled) {
    // Polling would make a link that is up train again.
    if (enabled != isDisabled(current)) {
      return;
    }
    int size = PortInfo.ATTRIBUTE.size();
    Block wanted = Block.ofSize(size).fill(current, size);
    LEFT_ALONE.forEach(field -> wanted.set(field, 0));
    wanted.set(
        PortInfo.PHYSICAL_STATE, (enabled ? PhysicalState.POLLING : PhysicalState.DISABLED).code());
    boolean extended = port.endpoint.speedFields != LinkDecoder.SpeedFields.BASIC;
    local.submit(
        portInfo(extended ? PortInfo.MODIFIER_EXTENDED_SPEEDS : 0)
            .set()
            .with(mad -> mad.data().fill(wanted, size))
            .otherwise(
                failure -> {
                  if (failure == Failure.SILENT) {
                    verify(enabled);
                  } else {
                    refusal = new RefusedException("the switch refused the change to " + port.id);
                  }
                }));
  }

  /**
   * A Set that got no reply was dropped for its key, or was carried out and its replies were lost.
   */
  private void verify(boolean enabled) {
    local.submit(
        portInfo(0)
            .then(
                info -> {
                  if (enabled == isDisabled(info)) {
                    refusal =
                        new RefusedException(
                            "the switch ignored the change to "
                                + port.id
                                + ": "
                                + local.keys().advice());
                  }
                })
            .otherwise(
                failure ->
                    refusal =
                        new RefusedException(
                            "the switch has not answered since it was asked", true)));
  }

  private static boolean isDisabled(Block info) {
    return info.get(PortInfo.PHYSICAL_STATE) == PhysicalState.DISABLED.code();
  }

  private Request portInfo(int flags) {
    return local.directed(port.endpoint, PortInfo.ATTRIBUTE, port.id.number() | flags);
  }
}
