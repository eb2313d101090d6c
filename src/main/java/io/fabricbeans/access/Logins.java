package io.fabricbeans.access;

import io.fabricbeans.model.Text;
import io.fabricbeans.runtime.DaemonThreads;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides who gets in, for HTTP and remote JMX alike.
 *
 * <p>Checking a password is slow on purpose, and a monitoring system sends the same one all day. So
 * the verdict on each is remembered for the address that sent it, and only a new one costs time.
 */
public final class Logins {
  private static final Logger LOG = System.getLogger(Logins.class.getName());
  private static final int ADDRESSES = 4096;

  private final UsersFile users;
  private final List<Account> temporary;
  private final boolean anonymousReads;
  private final boolean ofSavedFabric;
  private final Duration pace;
  private final String pepper = PasswordHash.randomSecret();
  private final PasswordHash decoy = PasswordHash.decoy();
  private final Map<String, Attempts> byAddress = new LinkedHashMap<>(16, 0.75f, true);

  /** One thread, so that guessing can never take more than one core from the sweeps. */
  private final Executor hasher =
      new ThreadPoolExecutor(
          0, 1, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), DaemonThreads.named("logins"));

  /**
   * Admits the users in the file and the temporary ones.
   *
   * @param anonymousReads whether a caller with no login is a reader
   * @param pace how long a refusal takes, and how often an address may try a new password
   * @param ofSavedFabric whether a file is shown, which no login would let anybody change
   */
  public Logins(
      UsersFile users,
      List<Account> temporary,
      boolean anonymousReads,
      Duration pace,
      boolean ofSavedFabric) {
    this.ofSavedFabric = ofSavedFabric;
    this.users = users;
    this.temporary = List.copyOf(temporary);
    this.anonymousReads = anonymousReads;
    this.pace = pace;
  }

  public boolean anonymousReads() {
    return anonymousReads;
  }

  /** A session with no login, or {@link SecurityException} where one is required. */
  public Session anonymous(String protocol, String address) {
    if (!anonymousReads) {
      throw new SecurityException("A login is required");
    }
    return new Session(null, protocol + " from " + address, this::account, ofSavedFabric);
  }

  /** Completes with a session, or after a delay with a {@link SecurityException}. */
  public CompletableFuture<Session> logIn(
      String name, String password, String protocol, String address) {
    String origin = protocol + " from " + address;
    Account account = account(name);
    PasswordHash hash = account == null ? decoy : account.password();
    CompletableFuture<Boolean> verdict =
        attemptsOf(address)
            .verdict(
                fingerprint(name + "\n" + hash + "\n" + password),
                wait -> CompletableFuture.supplyAsync(() -> hash.matches(password), after(wait)));
    if (verdict == null) {
      return refuse(name, origin, "Too many failed logins from this address; try again later");
    }
    return verdict.thenCompose(
        matches ->
            matches && account != null
                ? CompletableFuture.completedFuture(
                    new Session(account, origin, this::account, ofSavedFabric))
                : refuse(name, origin, "Wrong user name or password"));
  }

  private CompletableFuture<Session> refuse(String name, String origin, String reason) {
    String shown = Text.oneLine(name.substring(0, Math.min(name.length(), 64)));
    // The origin comes first, so that no name can pass for another address in a log filter.
    LOG.log(Level.WARNING, "Failed login over " + origin + " as \"" + shown + "\"");
    return CompletableFuture.supplyAsync(
        () -> {
          throw new SecurityException(reason);
        },
        CompletableFuture.delayedExecutor(pace.toNanos(), TimeUnit.NANOSECONDS, Runnable::run));
  }

  private Executor after(Duration wait) {
    return CompletableFuture.delayedExecutor(wait.toNanos(), TimeUnit.NANOSECONDS, hasher);
  }

  private @Nullable Account account(String name) {
    return temporary.stream()
        .filter(account -> account.name().equals(name))
        .findAny()
        .orElseGet(() -> users.current().get(name));
  }

  private synchronized Attempts attemptsOf(String address) {
    Attempts attempts =
        byAddress.computeIfAbsent(address, unused -> new Attempts(pace, System::nanoTime));
    if (byAddress.size() > ADDRESSES) {
      byAddress.remove(byAddress.keySet().iterator().next());
    }
    return attempts;
  }

  private String fingerprint(String attempt) {
    try {
      byte[] bytes = (pepper + attempt).getBytes(StandardCharsets.UTF_8);
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this Java runtime has no SHA-256", e);
    }
  }
}
