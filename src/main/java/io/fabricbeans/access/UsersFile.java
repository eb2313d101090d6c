package io.fabricbeans.access;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.fabricbeans.model.Text;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The accounts on disk, one {@code NAME:ROLE:HASH} a line. */
public final class UsersFile {
  private static final Logger LOG = System.getLogger(UsersFile.class.getName());

  private final Path file;
  private String loadedVersion = "";
  private Map<String, Account> loaded = Map.of();

  public UsersFile(Path stateDirectory) {
    file = stateDirectory.toAbsolutePath().resolve("users");
  }

  public Path path() {
    return file;
  }

  /**
   * Reads the accounts by name. There are none while the file does not exist.
   *
   * @throws IllegalArgumentException naming the first line that is not an account
   */
  public Map<String, Account> read() throws IOException {
    Map<String, Account> accounts = new LinkedHashMap<>();
    List<String> lines = lines();
    for (int i = 0; i < lines.size(); i++) {
      String line = Text.oneLine(lines.get(i));
      try {
        if (!line.isEmpty() && !line.startsWith("#")) {
          Account account = parse(line);
          if (accounts.put(account.name(), account) != null) {
            throw new IllegalArgumentException(account.name() + " is listed twice");
          }
        }
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(file + ":" + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    return accounts;
  }

  /** Adds the account, and tells whether it replaced one of that name. */
  public boolean put(Account account) throws IOException {
    return replace(
        account.name(), List.of(account.name() + ":" + account.role() + ":" + account.password()));
  }

  /** Removes the account, and tells whether there was one. */
  public boolean remove(String name) throws IOException {
    return replace(name, List.of());
  }

  /**
   * The accounts as they are on disk now. A file that cannot be read has none, since the edit that
   * broke it may have been meant to lock someone out.
   */
  synchronized Map<String, Account> current() {
    String version = version();
    if (!version.equals(loadedVersion)) {
      loadedVersion = version;
      try {
        loaded = read();
      } catch (IOException | IllegalArgumentException e) {
        loaded = Map.of();
        LOG.log(Level.ERROR, "Nobody can log in until the users file is repaired: " + e);
      }
    }
    return loaded;
  }

  private String version() {
    try {
      var attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.fileKey()
          + " "
          + attributes.lastModifiedTime()
          + " "
          + attributes.size()
          + " "
          + Files.isReadable(file);
    } catch (IOException e) {
      return e.toString();
    }
  }

  private List<String> lines() throws IOException {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8).lines().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  private static Account parse(String line) {
    String[] fields = line.split("\\s*:\\s*", -1);
    if (fields.length != 3) {
      throw new IllegalArgumentException("expected NAME:ROLE:HASH");
    }
    Role role =
        Stream.of(Role.values())
            .filter(candidate -> candidate.name().equalsIgnoreCase(fields[1]))
            .findAny()
            .orElseThrow(() -> new IllegalArgumentException("the role is reader or operator"));
    return new Account(fields[0], role, PasswordHash.parse(fields[2]));
  }

  private boolean replace(String name, List<String> replacement) throws IOException {
    Path directory = file.resolve("..").normalize();
    Files.createDirectories(
        directory,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    Path lockFile = directory.resolve("users.lock");
    try (FileChannel lock = FileChannel.open(lockFile, CREATE, WRITE, LinkOption.NOFOLLOW_LINKS)) {
      lock.lock();
      handTo(directory, lockFile);
      boolean existed = read().containsKey(name);
      List<String> lines = new ArrayList<>(lines());
      lines.removeIf(line -> Text.oneLine(line).split("\\s*:", 2)[0].equals(name));
      lines.addAll(replacement);
      // A temporary file is private from the start, and the daemon never sees half of it.
      Path next = Files.createTempFile(directory, "users", ".new");
      try (FileChannel out = FileChannel.open(next, WRITE, LinkOption.NOFOLLOW_LINKS)) {
        ByteBuffer text = StandardCharsets.UTF_8.encode(String.join("\n", lines) + "\n");
        while (text.hasRemaining()) {
          out.write(text);
        }
        out.force(true);
        handTo(directory, next);
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(next);
      }
      return existed;
    }
  }

  /** Root adds users for a daemon that runs as the directory's owner and must read them. */
  private static void handTo(Path directory, Path written) throws IOException {
    var view =
        Files.getFileAttributeView(
            written, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
    if (!view.getOwner().equals(Files.getOwner(directory))) {
      view.setOwner(Files.getOwner(directory));
    }
  }
}
