package io.fabricbeans.access;

import io.fabricbeans.model.Signature;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Who is calling, and by which way in. */
public final class Session {
  private final @Nullable Account account;
  private final String origin;
  private final Function<String, @Nullable Account> accounts;
  private final boolean ofSavedFabric;

  Session(
      @Nullable Account account,
      String origin,
      Function<String, @Nullable Account> accounts,
      boolean ofSavedFabric) {
    this.account = account;
    this.origin = origin;
    this.accounts = accounts;
    this.ofSavedFabric = ofSavedFabric;
  }

  /** The role that the user has now: a long-lived connection must not outlast its account. */
  Role role() {
    if (account == null) {
      return Role.READER;
    }
    Account now = accounts.apply(account.name());
    if (now == null || !now.password().equals(account.password())) {
      throw new SecurityException("The login of " + account.name() + " is no longer valid");
    }
    return now.role();
  }

  /** Throws a {@link SecurityException} that names the operation, unless this is an operator. */
  public void requireOperator(String operation) {
    if (role() != Role.OPERATOR) {
      String remedy = account == null ? ": log in" : ", and " + account.name() + " is a reader";
      throw new SecurityException(
          operation
              + (ofSavedFabric
                  ? " is refused, since this is a saved fabric: it cannot be changed"
                  : " needs the operator role" + remedy));
    }
  }

  /**
   * The user's name. Throws a {@link SecurityException} that names the operation if there is none.
   */
  public String requireLogin(String operation) {
    if (account == null) {
      throw new SecurityException(operation + " needs a user: log in");
    }
    return account.name();
  }

  /** As audit events name the caller: "alice (JMX from 192.0.2.7)". */
  @Override
  public String toString() {
    return Signature.of(account == null ? "anonymous" : account.name(), origin);
  }
}
