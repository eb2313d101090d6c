package io.fabricbeans.jmx;

import java.util.Arrays;
import java.util.function.Supplier;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanException;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/** An MXBean under its type's shared metadata. Each call is answered from one moment. */
class OpenBean<B> implements DynamicMBean {
  /** One for the process, like the threads that it protects. */
  private static final PendingOperations PENDING = new PendingOperations();

  private final BeanType<B> type;
  private final Supplier<B> asOfNow;

  OpenBean(BeanType<B> type, Supplier<B> asOfNow) {
    this.type = type;
    this.asOfNow = asOfNow;
  }

  OpenBean(OpenBean<B> other) {
    this(other.type, other.asOfNow);
  }

  @Override
  public @Nullable Object getAttribute(String attribute)
      throws AttributeNotFoundException, MBeanException, ReflectionException {
    B bean = asOfNow.get();
    DeclaredAttribute<B> declared = type.declared(attribute);
    return declared != null
        ? declared.reader().apply(bean)
        : type.asMxBean(bean).getAttribute(attribute);
  }

  @Override
  public AttributeList getAttributes(String[] attributes) {
    B bean = asOfNow.get();
    StandardMBean mxBean = type.asMxBean(bean);
    AttributeList values = new AttributeList(attributes.length);
    for (String name : attributes) {
      DeclaredAttribute<B> declared = type.declared(name);
      if (declared != null) {
        values.add(new Attribute(name, declared.reader().apply(bean)));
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
      return type.asMxBean(asOfNow.get())
          .invoke(
              operation,
              Arrays.stream(arguments).map(each -> each == null ? "" : each).toArray(),
              signature);
    }
    return type.asMxBean(asOfNow.get()).invoke(operation, arguments, signature);
  }

  @Override
  public MBeanInfo getMBeanInfo() {
    return type.info();
  }
}
