package io.fabricbeans.infiniband.physical;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.infiniband.transport.Target;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.LinkStatus;

/** A switch, or one port of another node, as the source's map has it at the moment of asking. */
public interface InspectedDevice {
  Guid guid();

  Hardware hardware();

  /** The same object for as long as the node stays within reach. */
  Target target();

  /** Whether we know where to send to it, and have no reason to think that it is gone. */
  boolean reachable();

  /** Whether the answer to a request for NodeInfo at its LID came from this site. */
  boolean answered(Block nodeInfo);

  LinkStatus link(int port);

  /** False if all of the port's error counters were 0 when they were last read. */
  boolean mayHaveErrors(int port);

  /** Whether it advertises PortInfoExtended. */
  boolean tellsFecMode();

  /** Whether a request that it does not know is sure to do its subnet manager no harm. */
  boolean bearsUnknownRequests();

  /** A Get from it, while it is reachable. Only a directed route takes a modifier. */
  Request request(MadClass madClass, Attribute attribute, int modifier);
}
