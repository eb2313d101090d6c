package io.fabricbeans.jmx;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import javax.management.MBeanOperationInfo;

/** What an MBean, attribute, operation or parameter means, as JMX clients show it. */
@Retention(RetentionPolicy.RUNTIME)
@interface Described {
  String value();

  /** An attribute's unit, which makes it a metric. */
  String units() default "";

  /** Whether a metric only grows, rather than being a gauge. */
  boolean counter() default false;

  /** An operation's impact. Only those of impact INFO are open to readers. */
  int impact() default MBeanOperationInfo.ACTION_INFO;
}
