package io.fabricbeans.app;

import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.app.settings.ServerConfig;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.http.FileHeader;
import io.fabricbeans.outputs.http.Gate;
import io.fabricbeans.outputs.http.Routes;
import io.fabricbeans.outputs.http.jolokia.ReadLimits;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import javax.management.MBeanServer;

/** Offers the daemon's parts to the routes' constructors, and mounts the routes. */
@Singleton
final class CdiProducers {
  /** Ahead of everything that Quarkus serves itself. */
  private static final int FIRST = 10_000;

  private final Daemon daemon = Daemon.running();

  @Produces
  MBeanServer server() {
    return daemon.server();
  }

  @Produces
  Fabrics fabrics() {
    return daemon.fabrics();
  }

  @Produces
  HeavyReads heavyReads() {
    return daemon.heavyReads();
  }

  @Produces
  ReadLimits readLimits() {
    return daemon.readLimits();
  }

  void guard(@Observes Filters filters) {
    List<String> hosts =
        daemon.configuration().get(ServerConfig.class).http().allowedHosts().orElse(List.of());
    filters.register(new Gate(daemon.logins(), hosts.stream().map(String::strip).toList()), FIRST);
    daemon.fabrics().all().stream()
        .flatMap(fabric -> Stream.ofNullable(fabric.file()))
        .forEach(file -> filters.register(new FileHeader(file), FIRST - 1));
  }

  void mount(@Observes Router router, Instance<Routes> routes) {
    routes.forEach(some -> some.addTo(router));
  }
}
