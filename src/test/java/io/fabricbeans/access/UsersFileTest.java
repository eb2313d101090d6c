package io.fabricbeans.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UsersFileTest {
  @TempDir Path directory;

  private static Account account(String name, Role role) {
    return new Account(name, role, PasswordHash.ofRandomSecret("secret"));
  }

  @Test
  void storesASaltedHashThatOnlyTheOwnerCanRead() throws IOException {
    UsersFile users = new UsersFile(directory.resolve("new/state"));
    users.put(account("ann", Role.READER));
    users.put(account("bob", Role.OPERATOR));

    Map<String, Account> read = users.read();
    assertThat(read.get("ann").password()).isNotEqualTo(read.get("bob").password());
    assertThat(read.get("bob").password().matches("secret")).isTrue();
    assertThat(read.get("bob").password().matches("Secret")).isFalse();
    assertThat(Files.readString(users.path())).doesNotContain("secret");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(users.path())))
        .isEqualTo("rw-------");
  }

  @Test
  void replacingAUserKeepsTheOthersAndTheComments() throws IOException {
    UsersFile users = new UsersFile(directory);
    Account bob = account("bob", Role.OPERATOR);
    Files.writeString(
        users.path(), "\uFEFF# staff\r\n\r\n bob :\tOperator: " + bob.password() + " \r\n");

    assertThat(users.put(account("ann", Role.READER))).isFalse();
    assertThat(users.put(account("ann", Role.OPERATOR))).isTrue();

    assertThat(users.read()).hasSize(2).containsEntry("bob", bob);
    assertThat(users.read().get("ann").role()).isEqualTo(Role.OPERATOR);
    assertThat(Files.readString(users.path())).contains("# staff");
  }

  @Test
  void aBrokenLineIsNamedAndTheFileIsLeftAlone() throws IOException {
    UsersFile users = new UsersFile(directory);
    Files.writeString(users.path(), "# staff\nann:reader:hunter2\n");

    assertThatThrownBy(() -> users.put(account("bob", Role.READER)))
        .hasMessageContaining("users:2: the password is not a hash")
        .hasMessageNotContaining("hunter2");
    assertThat(users.path()).hasContent("# staff\nann:reader:hunter2\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a:b", "a\nb", "#a", "a b"})
  void aNameCannotBreakTheFile(String name) {
    assertThatThrownBy(() -> account(name, Role.READER)).hasMessageContaining("user name");
  }
}
