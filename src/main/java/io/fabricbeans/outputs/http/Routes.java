package io.fabricbeans.outputs.http;

import io.vertx.ext.web.Router;

/** Some of the daemon's routes. Every CDI bean of this type is mounted, behind the {@link Gate}. */
public interface Routes {
  void addTo(Router router);
}
