package io.fabricbeans.access;

import java.util.Set;
import java.util.regex.Pattern;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import javax.management.openmbean.TabularDataSupport;
import org.jspecify.annotations.Nullable;

/** What a remote caller may see: all of our domain, and a few figures of the JVM. */
final class Allowlist {
  private static final Set<String> JVM_TYPES =
      Set.of(
          "java.lang:ClassLoading",
          "java.lang:Compilation",
          "java.lang:GarbageCollector",
          "java.lang:Memory",
          "java.lang:MemoryManager",
          "java.lang:MemoryPool",
          "java.lang:OperatingSystem",
          "java.lang:Runtime",
          "java.lang:Threading",
          "java.nio:BufferPool",
          "JMImplementation:MBeanServerDelegate");

  /** The JDK gives these no impact, though they only read. */
  private static final Set<String> THREAD_READS =
      Set.of(
          "dumpAllThreads",
          "findDeadlockedThreads",
          "findMonitorDeadlockedThreads",
          "getThreadAllocatedBytes",
          "getThreadCpuTime",
          "getThreadInfo",
          "getThreadUserTime");

  private static final Pattern PLAIN_PROPERTY =
      Pattern.compile(
          "java\\.(version|vendor|(vm|runtime|specification)\\.(name|version|vendor|info))|os\\..*");

  private Allowlist() {}

  static boolean ours(ObjectName name) {
    return name.getCanonicalName().startsWith("fabricbeans:");
  }

  static boolean shows(ObjectName name) {
    return ours(name) || JVM_TYPES.contains(name.getDomain() + ":" + name.getKeyProperty("type"));
  }

  static boolean showsDomain(String domain) {
    return domain.equals("fabricbeans")
        || JVM_TYPES.stream().anyMatch(type -> type.startsWith(domain + ":"));
  }

  static boolean isJvmRead(ObjectName name, String operation) {
    return "Threading".equals(name.getKeyProperty("type")) && THREAD_READS.contains(operation);
  }

  static boolean isPath(ObjectName name, String attribute) {
    return !ours(name) && Set.of("BootClassPath", "ClassPath", "LibraryPath").contains(attribute);
  }

  /**
   * Empties the attributes that can hold paths and secrets. Refusing them would be plainer, but
   * JConsole and VisualVM give up on a JVM that does.
   */
  static @Nullable Object redact(ObjectName name, String attribute, @Nullable Object value) {
    if (ours(name) || !"Runtime".equals(name.getKeyProperty("type"))) {
      return value;
    }
    if (value instanceof TabularData properties) {
      TabularData plain = new TabularDataSupport(properties.getTabularType());
      for (Object row : properties.values()) {
        if (row instanceof CompositeData property
            && PLAIN_PROPERTY.matcher(property.get("key").toString()).matches()) {
          plain.put(property);
        }
      }
      return plain;
    }
    if (value instanceof String[]) {
      return new String[0];
    }
    return isPath(name, attribute) ? "" : value;
  }
}
