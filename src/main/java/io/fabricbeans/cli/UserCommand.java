package io.fabricbeans.cli;

import io.fabricbeans.access.Account;
import io.fabricbeans.access.PasswordHash;
import io.fabricbeans.access.Role;
import io.fabricbeans.access.UsersFile;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.wiring.StateDirectory;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "user",
    description = {
      "Add, remove or list the users who may log in over HTTP and remote JMX.",
      "A running daemon uses the changes at once."
    },
    synopsisSubcommandLabel = "COMMAND")
final class UserCommand {
  private interface Edit {
    void apply(UsersFile users) throws IOException;
  }

  @Command(
      name = "add",
      description = {
        "Add a user, or change a user's password and role.",
        "Type the password at the prompt, or give it on standard input."
      })
  void add(
      @Parameters(paramLabel = "NAME") String name,
      @Option(
              names = "--role",
              required = true,
              paramLabel = "reader|operator",
              description =
                  "A reader can only look. An operator can also start sweeps, reset counters, "
                      + "silence findings, change the baseline and disable ports.")
          Role role,
      @Mixin SettingsOptions settings)
      throws IOException {
    edit(
        settings,
        users -> {
          Account.checkName(name);
          boolean replaced =
              users.put(new Account(name, role, PasswordHash.of(Passwords.chosen(name))));
          System.out.printf(
              "%s %s %s in %s%n", replaced ? "Replaced" : "Added", role, name, users.path());
        });
  }

  @Command(
      name = "remove",
      description = "Remove a user. Connections that the user has open lose their access too.")
  void remove(@Parameters(paramLabel = "NAME") String name, @Mixin SettingsOptions settings)
      throws IOException {
    edit(
        settings,
        users -> {
          if (!users.read().containsKey(name)) {
            throw new SetupException("no user " + name + " in " + users.path());
          }
          users.remove(name);
          System.out.printf("Removed %s from %s%n", name, users.path());
        });
  }

  @Command(name = "list", description = "List the users and their roles.")
  void list(@Mixin SettingsOptions settings) throws IOException {
    edit(
        settings,
        users ->
            users
                .read()
                .values()
                .forEach(user -> System.out.println(user.name() + " " + user.role())));
  }

  private static void edit(SettingsOptions settings, Edit edit) throws IOException {
    try {
      edit.apply(new UsersFile(StateDirectory.of(settings.load())));
    } catch (IllegalArgumentException e) {
      throw new SetupException(String.valueOf(e.getMessage()));
    }
  }
}
