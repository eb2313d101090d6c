package io.fabricbeans.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoginsTest {
  private UsersFile users;
  private Logins logins;

  @BeforeEach
  void addUser(@TempDir Path directory) throws IOException {
    users = new UsersFile(directory);
    put(Role.OPERATOR, PasswordHash.ofRandomSecret("right"));
    logins = new Logins(users, List.of(), false, Duration.ofMillis(1), false);
  }

  private void put(Role role, PasswordHash hash) throws IOException {
    users.put(new Account("ann", role, hash));
  }

  private CompletableFuture<Session> logIn(String password) {
    return logins.logIn("ann", password, "JMX", "192.0.2.7");
  }

  @Test
  void aSessionNamesTheUserAndTheWayIn() {
    assertThat(logIn("right").join()).hasToString("ann (JMX from 192.0.2.7)");
  }

  @Test
  void aWrongPasswordAndAnUnknownUserGetTheSameAnswer() {
    assertThatThrownBy(logIn("wrong")::join).hasRootCauseMessage("Wrong user name or password");
    assertThatThrownBy(logins.logIn("eve", "right", "JMX", "192.0.2.7")::join)
        .hasRootCauseMessage("Wrong user name or password");
  }

  @Test
  void offLoopbackThereIsNoAnonymousSession() {
    assertThatThrownBy(() -> logins.anonymous("HTTP", "192.0.2.7"))
        .isInstanceOf(SecurityException.class);
  }

  @Test
  void aRefusalWaitsWhileAKnownLoginDoesNot() {
    logins = new Logins(users, List.of(), false, Duration.ofHours(1), false);
    logIn("right").join();

    List<CompletableFuture<Session>> guesses =
        IntStream.range(0, 50).mapToObj(guess -> logIn("guess" + guess)).toList();

    assertThat(logIn("right")).isCompleted();
    assertThat(guesses).noneMatch(CompletableFuture::isDone);
  }

  @Test
  void aNewPasswordEndsTheOldOneAndItsSessions() throws IOException {
    Session session = logIn("right").join();
    put(Role.OPERATOR, PasswordHash.ofRandomSecret("newer"));

    assertThatThrownBy(session::role).hasMessageContaining("no longer valid");
    assertThatThrownBy(logIn("right")::join).hasCauseInstanceOf(SecurityException.class);
    assertThat(logIn("newer").join().role()).isEqualTo(Role.OPERATOR);
  }

  @Test
  void anOpenSessionFollowsAChangeOfRole() throws IOException {
    Session session = logIn("right").join();
    put(Role.READER, users.read().get("ann").password());

    assertThat(session.role()).isEqualTo(Role.READER);
  }

  @Test
  void aBrokenFileAdmitsNobody() throws IOException {
    logIn("right").join();
    Files.writeString(users.path(), Files.readString(users.path()) + "oops\n");

    assertThatThrownBy(logIn("right")::join).hasCauseInstanceOf(SecurityException.class);
  }
}
