package io.fabricbeans.jmx;

import io.fabricbeans.monitor.EventTypes;
import javax.management.MBeanNotificationInfo;
import javax.management.Notification;

/** Every type of MBean. */
final class BeanTypes {
  static final BeanType<MonitorMXBean> MONITOR = new BeanType<>(MonitorMXBean.class);
  static final BeanType<LocalPortMXBean> LOCAL_PORT = new BeanType<>(LocalPortMXBean.class);
  static final BeanType<FabricMXBean> FABRIC =
      new BeanType<>(
          FabricMXBean.class,
          new MBeanNotificationInfo(
              EventTypes.ALL.toArray(String[]::new),
              Notification.class.getName(),
              "Something happened on the fabric; the user data is the event as recentEvents gives it"));
  static final BeanType<SwitchMXBean> SWITCH = new BeanType<>(SwitchMXBean.class);
  static final BeanType<HcaMXBean> HCA = new BeanType<>(HcaMXBean.class);
  static final BeanType<RouterMXBean> ROUTER = new BeanType<>(RouterMXBean.class);
  static final BeanType<PortMXBean> PORT = new BeanType<>(PortMXBean.class);
  static final BeanType<SubnetManagerMXBean> SUBNET_MANAGER =
      new BeanType<>(SubnetManagerMXBean.class);
  static final BeanType<TrapsMXBean> TRAPS = new BeanType<>(TrapsMXBean.class);
  static final BeanType<CheckMXBean> CHECK = new BeanType<>(CheckMXBean.class);

  private BeanTypes() {}
}
