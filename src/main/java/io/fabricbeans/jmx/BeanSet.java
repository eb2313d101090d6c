package io.fabricbeans.jmx;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.management.DynamicMBean;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** The registered beans of one kind of thing, kept in step with the things that there are. */
final class BeanSet<K> {
  private static final Logger LOG = System.getLogger(BeanSet.class.getName());

  private final MBeanServer server;
  private final Function<K, ObjectName> naming;
  private final Set<K> registered = new HashSet<>();

  BeanSet(MBeanServer server, Function<K, ObjectName> naming) {
    this.server = server;
    this.naming = naming;
  }

  /** Registers a bean for the key, unless it has one. */
  void add(K key, Supplier<DynamicMBean> bean) {
    if (!registered.contains(key)) {
      try {
        server.registerMBean(bean.get(), naming.apply(key));
        registered.add(key);
      } catch (JMException e) {
        throw new IllegalStateException("cannot register " + naming.apply(key) + ": " + e, e);
      }
    }
  }

  void retain(Predicate<K> wanted) {
    for (K key : registered.stream().filter(wanted.negate()).toList()) {
      registered.remove(key);
      try {
        server.unregisterMBean(naming.apply(key));
      } catch (JMException e) {
        LOG.log(Level.WARNING, () -> "cannot unregister " + naming.apply(key) + ": " + e);
      }
    }
  }

  void clear() {
    retain(key -> false);
  }
}
