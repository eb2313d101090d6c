package io.fabricbeans.state.backup;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/**
 * A private folder in which files are made ready, and which then goes with all that is left in it.
 */
final class WorkFolder implements AutoCloseable {

  private final Path path;
  private final Thread onInterrupt = new Thread(this::delete);

  WorkFolder(Path parent) throws IOException {
    path = Files.createTempDirectory(parent, ".fabricbeans-");
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  Path path() {
    return path;
  }

  /** Makes a file private, and waits until it is on the disk. */
  static void finish(Path file) throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    sync(file);
  }

  static void sync(Path fileOrFolder) throws IOException {
    try (FileChannel channel = FileChannel.open(fileOrFolder)) {
      channel.force(true);
    }
  }

  @Override
  public void close() {
    delete();
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
  }

  private void delete() {
    Stream.ofNullable(path.toFile().listFiles()).flatMap(Stream::of).forEach(File::delete);
    path.toFile().delete();
  }
}
