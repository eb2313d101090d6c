package io.fabricbeans.infiniband.transport;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.Gid;
import org.jspecify.annotations.Nullable;

/**
 * Where a MAD goes, or came from.
 *
 * @param pKeyIndex an index into {@link HostPort#pKeys}, not the key itself
 * @param gid the far port's GID if the packet has a global route header, else null
 */
public record MadAddress(int lid, int qp, int qKey, int sl, int pKeyIndex, @Nullable Gid gid) {
  /** The Q_Key of every general services queue pair. */
  public static final int GENERAL_Q_KEY = 0x80010000;

  /** For an SMP that carries its own route. */
  public static final MadAddress DIRECTED = smp(DirectedRoute.PERMISSIVE_LID);

  /** The subnet management agent at a LID. */
  public static MadAddress smp(int lid) {
    return new MadAddress(lid, 0, 0, 0, 0, null);
  }

  /** The general services at a LID: counters, and the subnet administrator. */
  public static MadAddress general(int lid, int sl, int pKeyIndex) {
    return new MadAddress(lid, 1, GENERAL_Q_KEY, sl, pKeyIndex, null);
  }

  /** The same address with a global route header. */
  public MadAddress routedTo(Gid destination) {
    return new MadAddress(lid, qp, qKey, sl, pKeyIndex, destination);
  }

  /** Where a redirecting reply says to ask instead. What it leaves at zero stays as it is. */
  MadAddress redirected(Block classPortInfo, HostPort local) {
    int newLid = classPortInfo.get(ClassPortInfo.REDIRECT_LID);
    int newQp = classPortInfo.get(ClassPortInfo.REDIRECT_QP);
    int newQKey = classPortInfo.get(ClassPortInfo.REDIRECT_Q_KEY);
    int pKey = classPortInfo.get(ClassPortInfo.REDIRECT_P_KEY);
    int newIndex = pKey == 0 ? -1 : local.pKeyIndex(pKey);
    Gid newGid = Gid.read(classPortInfo.at(ClassPortInfo.REDIRECT_GID));
    return new MadAddress(
        newLid == 0 ? lid : newLid,
        newQp == 0 ? qp : newQp,
        newQKey == 0 ? qKey : newQKey,
        classPortInfo.get(ClassPortInfo.REDIRECT_SL),
        newIndex < 0 ? pKeyIndex : newIndex,
        newGid.guid() == 0 ? null : newGid);
  }
}
