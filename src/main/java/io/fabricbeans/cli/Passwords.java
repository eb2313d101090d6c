package io.fabricbeans.cli;

import io.fabricbeans.app.settings.SetupException;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Asks for a password on the terminal, or takes it from standard input. Never from an argument. */
@SuppressWarnings("SystemConsoleNull") // The launcher selects the console that is null on a pipe.
final class Passwords {
  private Passwords() {}

  static String existing(String user) throws IOException {
    Console terminal = System.console();
    return terminal == null ? piped() : typed(terminal, "Password for " + user + ": ");
  }

  static String chosen(String user) throws IOException {
    String password = existing(user);
    if (!password.equals(password.strip())) {
      throw new SetupException(
          "a password cannot start or end with a space, which a login file would lose");
    }
    Console terminal = System.console();
    if (terminal != null && !password.equals(typed(terminal, "Again: "))) {
      throw new SetupException("the passwords differ; nothing was changed");
    }
    return password;
  }

  private static String typed(Console terminal, String prompt) {
    char[] password = terminal.readPassword("%s", prompt);
    return notEmpty(password == null ? null : new String(password));
  }

  private static String piped() throws IOException {
    return notEmpty(
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine());
  }

  private static String notEmpty(@Nullable String password) {
    if (password == null || password.isBlank()) {
      throw new SetupException("no password: type one at the prompt, or give it on standard input");
    }
    return password;
  }
}
