package io.fabricbeans.outputs.http;

import io.fabricbeans.access.Logins;
import io.fabricbeans.access.Session;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import io.vertx.ext.web.RoutingContext;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collection;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stands before every route: keeps other sites' pages out, and logs the caller in. */
public final class Gate implements Handler<RoutingContext> {
  private static final Pattern ADDRESS = Pattern.compile("[\\d.]+|\\[[\\p{XDigit}:.]+]");
  private static final Pattern BASIC = Pattern.compile("(?i:Basic) +([A-Za-z0-9+/]+=*)");

  private final Logins logins;
  private final Set<String> allowedHosts;

  /** {@code allowedHosts} are the names under which a proxy offers the daemon. */
  public Gate(Logins logins, Collection<String> allowedHosts) {
    this.logins = logins;
    this.allowedHosts =
        allowedHosts.stream()
            .map(host -> host.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
  }

  /** The caller of a request that has passed. */
  public static Session session(RoutingContext context) {
    return context.get(Session.class.getName());
  }

  @Override
  public void handle(RoutingContext context) {
    HttpServerRequest request = context.request();
    context.response().putHeader("X-Content-Type-Options", "nosniff");
    if (logins.anonymousReads() && !isOurName(request.authority())) {
      Reply.text(context, 403, "Unknown Host; add it to fabricbeans.http.allowed-hosts");
    } else if (!isOurOrigin(request.getHeader("Origin"), request.authority())) {
      Reply.text(context, 403, "Pages of other sites may not call this daemon");
    } else {
      admit(context);
    }
  }

  /** Any site can point a name of its own at loopback, where reading takes no login. */
  private boolean isOurName(@Nullable HostAndPort authority) {
    if (authority == null) {
      return true;
    }
    String host = authority.host().toLowerCase(Locale.ROOT);
    return host.equals("localhost")
        || ADDRESS.matcher(host).matches()
        || allowedHosts.contains(host);
  }

  private boolean isOurOrigin(@Nullable String origin, @Nullable HostAndPort authority) {
    if (origin == null) {
      return true;
    }
    HostAndPort site = HostAndPort.parseAuthority(origin.replaceFirst("^https?://", ""), -1);
    return site != null
        && (allowedHosts.contains(site.host())
            || (authority != null
                && site.host().equalsIgnoreCase(authority.host())
                && site.port() == authority.port()));
  }

  private void admit(RoutingContext context) {
    HttpServerRequest request = context.request();
    request.pause();
    Future.fromCompletionStage(
            logIn(request.getHeader("Authorization"), request.remoteAddress().hostAddress()),
            context.vertx().getOrCreateContext())
        .onComplete(
            login -> {
              request.resume();
              if (login.succeeded()) {
                context.put(Session.class.getName(), login.result()).next();
              } else {
                challenge(context, login.cause());
              }
            });
  }

  private CompletableFuture<Session> logIn(@Nullable String authorization, String address) {
    try {
      if (authorization == null) {
        return CompletableFuture.completedFuture(logins.anonymous("HTTP", address));
      }
      Matcher basic = BASIC.matcher(authorization);
      byte[] decoded = Base64.getDecoder().decode(basic.matches() ? basic.group(1) : "");
      String[] login = new String(decoded, StandardCharsets.UTF_8).split(":", 2);
      if (login.length < 2) {
        throw new SecurityException("Log in with HTTP basic authentication");
      }
      return logins.logIn(login[0], login[1], "HTTP", address);
    } catch (SecurityException | IllegalArgumentException e) {
      return CompletableFuture.failedFuture(e);
    }
  }

  private static void challenge(RoutingContext context, Throwable failure) {
    Throwable reason = Objects.requireNonNullElse(failure.getCause(), failure);
    // The browser would answer "Basic" with a dialog at each refresh. The page asks once, itself.
    String scheme = context.normalizedPath().startsWith("/page/data/") ? "Reload" : "Basic";
    context
        .response()
        .putHeader("WWW-Authenticate", scheme + " realm=\"fabricbeans\", charset=\"UTF-8\"");
    Reply.text(context, 401, String.valueOf(reason.getMessage()));
  }
}
