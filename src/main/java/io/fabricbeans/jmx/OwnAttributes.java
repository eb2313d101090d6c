package io.fabricbeans.jmx;

import io.fabricbeans.outputs.nagios.AttributeReader;
import javax.management.AttributeNotFoundException;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** Reads for the {@code attribute} check, which must not become a way into other MBeans. */
record OwnAttributes(MBeanServer server) implements AttributeReader {
  @Override
  public Reading read(String mbean, String attribute) {
    try {
      ObjectName name = new ObjectName(mbean.strip());
      if (name.isPattern() || !name.getDomain().equals(BeanNames.DOMAIN)) {
        throw new IllegalArgumentException(
            "--mbean must name one MBean of the domain " + BeanNames.DOMAIN);
      }
      return new Reading(
          server.getAttribute(name, attribute.strip()), name.getKeyProperty("fabric"));
    } catch (MalformedObjectNameException e) {
      throw new IllegalArgumentException("'" + mbean + "' is not an MBean name", e);
    } catch (InstanceNotFoundException e) {
      throw new IllegalArgumentException("there is no MBean " + mbean, e);
    } catch (AttributeNotFoundException e) {
      throw new IllegalArgumentException(mbean + " has no attribute '" + attribute + "'", e);
    } catch (JMException e) {
      throw new IllegalArgumentException("cannot read " + attribute + " of " + mbean + ": " + e, e);
    }
  }
}
