package io.fabricbeans.sources.omnipath.fe;

import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Technology;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.sources.omnipath.ManagerSession;
import io.fabricbeans.sources.omnipath.OmniPathSource;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * A fabric manager's front end, as a way into its fabric.
 *
 * @param tls holds our certificate and the authority that signed the front end's; null for plain
 *     TCP
 * @param checkHostName whether the front end's certificate must also name {@code host}
 * @param timeout for connecting, and for each whole reply
 */
public record FrontEnd(
    String host,
    int port,
    @Nullable SSLContext tls,
    boolean checkHostName,
    Duration timeout,
    boolean simulated)
    implements Attachment, AttachmentFinder {
  public static final int DEFAULT_PORT = 3245;

  /** Connects to nothing: whether the front end answers is for its own fabric to find out. */
  @Override
  public Scan scan() {
    return new Scan(List.of(), List.of(this), List.of());
  }

  /** Not the address: the fabric keeps its name and baseline when the manager moves. */
  @Override
  public String key() {
    return "omni-path.fe";
  }

  @Override
  public String label() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }

  @Override
  public Technology technology() {
    return Technology.OMNI_PATH;
  }

  @Override
  public boolean sole() {
    return true;
  }

  @Override
  public FabricSource open() throws FabricException {
    return new OmniPathSource(connect(), SteadyClock.SYSTEM);
  }

  public ManagerSession connect() throws FabricException {
    return new FrontEndSession(FrontEndConnection.open(this));
  }
}
