package io.fabricbeans.app;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.ServerConfig;
import io.fabricbeans.app.tls.PemKey;
import io.fabricbeans.jmx.remote.RemoteJmx;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The addresses that the daemon listens on, checked before anything else is started. */
public final class Listening {
  private final Configuration configuration;
  private final ServerConfig settings;
  private final InetAddress address;
  private final @Nullable SSLContext tls;

  Listening(Configuration configuration) {
    this.configuration = configuration;
    settings = configuration.get(ServerConfig.class);
    try {
      address = InetAddress.getByName(settings.listen());
    } catch (UnknownHostException e) {
      throw configuration.bad("listen", "expected an address or name of this host, with no port");
    }
    checkFree("listen", 0, "not an address of this host");
    configuration.within("http.port", settings.http().port(), 1, 65_535);
    if (settings.jmx().enabled()) {
      configuration.within("jmx.port", settings.jmx().port(), 1, 65_535);
      if (settings.jmx().port() == settings.http().port()) {
        throw configuration.bad("jmx.port", "HTTP has this port already");
      }
    }
    tls = PemKey.ofServer(configuration);
  }

  boolean loopback() {
    return address.isLoopbackAddress();
  }

  public boolean tls() {
    return tls != null;
  }

  /** The name to give to clients. */
  public String host() {
    if (!address.isAnyLocalAddress()) {
      return settings.listen().replaceAll("[\\[\\]]", "");
    }
    try {
      InetAddress self = InetAddress.getLocalHost();
      // A name that /etc/hosts maps to loopback has "localhost" for its canonical form.
      return self.isLoopbackAddress() ? self.getHostName() : self.getCanonicalHostName();
    } catch (UnknownHostException e) {
      throw configuration.bad("listen", "this host's name does not resolve, so give one address");
    }
  }

  public int httpPort() {
    return settings.http().port();
  }

  /** With no slash at the end. */
  public String httpUrl() {
    return (tls() ? "https://" : "http://") + authority(host(), httpPort());
  }

  /** As JConsole takes it, or null when remote JMX is off. */
  public @Nullable String jmxAddress() {
    RemoteJmx.Endpoint jmx = jmx();
    return jmx == null ? null : authority(jmx.hostname(), settings.jmx().port());
  }

  RemoteJmx.@Nullable Endpoint jmx() {
    ServerConfig.Jmx jmx = settings.jmx();
    if (!jmx.enabled()) {
      return null;
    }
    return new RemoteJmx.Endpoint(
        new InetSocketAddress(address, jmx.port()),
        jmx.hostname().orElseGet(this::host),
        tls,
        configuration.within("jmx.max-clients", jmx.maxClients(), 1, 1000));
  }

  /** Quarkus's own settings for all this. */
  Map<String, String> quarkusProperties() {
    Map<String, String> properties = new HashMap<>();
    properties.put("quarkus.http.host", address.getHostAddress());
    properties.put(tls() ? "quarkus.http.ssl-port" : "quarkus.http.port", "" + httpPort());
    if (tls()) {
      properties.put("quarkus.http.insecure-requests", "disabled");
      properties.put(
          "quarkus.http.ssl.certificate.files",
          settings.tls().certificateFile().orElseThrow().toAbsolutePath().toString());
      properties.put(
          "quarkus.http.ssl.certificate.key-files",
          settings.tls().keyFile().orElseThrow().toAbsolutePath().toString());
    }
    return properties;
  }

  private static String authority(String host, int port) {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }

  /** Refuses a port that some program has. */
  void checkFree() {
    checkFree("http.port", httpPort());
    if (settings.jmx().enabled()) {
      checkFree("jmx.port", settings.jmx().port());
    }
  }

  private void checkFree(String key, int port) {
    checkFree(key, port, "cannot listen on " + authority(settings.listen(), port));
  }

  private void checkFree(String key, int port, String complaint) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(new InetSocketAddress(address, port));
    } catch (IOException e) {
      throw configuration.bad(key, complaint + " (" + e.getMessage() + ")");
    }
  }
}
