package io.fabricbeans.jmx;

import io.fabricbeans.model.Counter;
import java.util.Arrays;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanException;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/** An MXBean under its type's shared metadata, with the counter totals added where it has them. */
class OpenBean implements DynamicMBean {
  /** One for the process, like the threads that it protects. */
  private static final PendingOperations PENDING = new PendingOperations();

  private final BeanType<?> type;
  private final @Nullable CounterTotals totals;
  private final StandardMBean mxBean;

  OpenBean(BeanType<?> type, @Nullable CounterTotals totals, StandardMBean mxBean) {
    this.type = type;
    this.totals = totals;
    this.mxBean = mxBean;
  }

  OpenBean(OpenBean other) {
    this(other.type, other.totals, other.mxBean);
  }

  @Override
  public @Nullable Object getAttribute(String attribute)
      throws AttributeNotFoundException, MBeanException, ReflectionException {
    Counter counter = BeanType.totalNamed(attribute);
    return totals != null && counter != null
        ? totals.total(counter)
        : mxBean.getAttribute(attribute);
  }

  @Override
  public AttributeList getAttributes(String[] attributes) {
    AttributeList values = new AttributeList(attributes.length);
    for (String name : attributes) {
      Counter counter = BeanType.totalNamed(name);
      if (totals != null && counter != null) {
        values.add(new Attribute(name, totals.total(counter)));
      } else {
        values.addAll(mxBean.getAttributes(new String[] {name}));
      }
    }
    return values;
  }

  @Override
  public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
    throw new AttributeNotFoundException("no attribute can be written: " + attribute.getName());
  }

  @Override
  public AttributeList setAttributes(AttributeList attributes) {
    return new AttributeList();
  }

  @Override
  public Object invoke(String operation, Object[] arguments, String[] signature)
      throws MBeanException, ReflectionException {
    if (!type.changes(operation)) {
      return call(operation, arguments, signature);
    }
    PENDING.begin(operation);
    try {
      return call(operation, arguments, signature);
    } finally {
      PENDING.end(operation);
    }
  }

  private Object call(String operation, Object[] arguments, String[] signature)
      throws MBeanException, ReflectionException {
    if (arguments != null && Arrays.asList(arguments).contains(null)) {
      // Jolokia and JConsole can both turn an empty text field into null.
      return mxBean.invoke(
          operation,
          Arrays.stream(arguments).map(each -> each == null ? "" : each).toArray(),
          signature);
    }
    return mxBean.invoke(operation, arguments, signature);
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    return type.info();
  }
}
