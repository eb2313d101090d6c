package io.fabricbeans.access;

import java.util.regex.Pattern;

/** A user who can log in. */
public record Account(String name, Role role, PasswordHash password) {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.@-]{0,63}");

  public Account {
    checkName(name);
  }

  /** Throws {@link IllegalArgumentException} unless an account can have this name. */
  public static void checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "a user name is up to 64 letters, digits and _.@- that start with a letter or digit");
    }
  }
}
