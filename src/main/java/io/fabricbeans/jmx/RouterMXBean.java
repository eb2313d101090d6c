package io.fabricbeans.jmx;

/** {@code fabricbeans:type=Router,fabric=F,guid=G}. */
@Described("A router between subnets")
public interface RouterMXBean extends NodeAttributes {}
