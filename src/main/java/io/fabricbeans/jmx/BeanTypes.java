package io.fabricbeans.jmx;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.queries.gauges.Gauge;
import io.fabricbeans.queries.gauges.IndexedGauge;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.queries.gauges.SignalGauges;
import io.fabricbeans.queries.gauges.SwitchGauges;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.management.MBeanNotificationInfo;
import javax.management.Notification;

/** Every type of MBean. */
final class BeanTypes {
  static final BeanType<MonitorMXBean> MONITOR = BeanType.of(MonitorMXBean.class);
  static final BeanType<SettingsMXBean> SETTINGS = BeanType.of(SettingsMXBean.class);
  static final BeanType<HostMXBean> HOST = BeanType.of(HostMXBean.class);
  static final BeanType<LocalPortBean> LOCAL_PORT =
      ofPorts(LocalPortMXBean.class, PortGauges.OF_ANY_PORT, List.of(), bean -> bean);
  static final BeanType<FabricMXBean> FABRIC =
      BeanType.of(
          FabricMXBean.class,
          new MBeanNotificationInfo(
              EventTypes.ALL.toArray(String[]::new),
              Notification.class.getName(),
              "Something happened on the fabric; the user data is the event as recentEvents gives"
                  + " it"));
  static final BeanType<NodeBean> SWITCH =
      new BeanType<NodeBean>(
          SwitchMXBean.class,
          Stream.concat(
              DeclaredAttribute.gauges(SwitchGauges.ALL, NodeBean::reading).stream(),
              DeclaredAttribute.arrays(SwitchGauges.INDEXED, NodeBean::reading).stream()));
  static final BeanType<HcaMXBean> HCA = BeanType.of(HcaMXBean.class);
  static final BeanType<RouterMXBean> ROUTER = BeanType.of(RouterMXBean.class);
  static final BeanType<PortBean> PORT =
      ofPorts(PortMXBean.class, PortGauges.ALL, SignalGauges.INDEXED, PortBean::reading);
  static final BeanType<SubnetManagerMXBean> SUBNET_MANAGER =
      BeanType.of(SubnetManagerMXBean.class);
  static final BeanType<TrapsMXBean> TRAPS = BeanType.of(TrapsMXBean.class);
  static final BeanType<CheckMXBean> CHECK = BeanType.of(CheckMXBean.class);

  private BeanTypes() {}

  private static <B extends LinkFigures, S> BeanType<B> ofPorts(
      Class<? super B> api,
      List<Gauge<? super S, ?>> gauges,
      List<IndexedGauge<S, ?>> arrays,
      Function<B, S> subject) {
    return new BeanType<B>(
        api,
        Stream.of(
                DeclaredAttribute.<B>totals(),
                DeclaredAttribute.gauges(gauges, subject),
                DeclaredAttribute.arrays(arrays, subject))
            .flatMap(List::stream));
  }
}
