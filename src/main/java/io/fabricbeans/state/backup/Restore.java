package io.fabricbeans.state.backup;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.RefusedException;
import io.fabricbeans.state.DatabaseFile;
import io.fabricbeans.state.StateLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A backup that has been put in place of a directory's state.
 *
 * @param replaced the folder that has the files which were there, or null if there were none
 */
public record Restore(BackupManifest backup, @Nullable Path replaced) {

  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'").withZone(ZoneOffset.UTC);

  /** Changes nothing of the state unless no daemon has it and the whole backup is sound. */
  public static Restore of(Path file, Path directory) throws IOException, RefusedException {
    try (BackupArchive archive = new BackupArchive(file)) {
      BackupManifest manifest = archive.manifest();
      List<StateFile> files = manifest.stateFiles();
      if (!Files.isDirectory(directory)) {
        Files.createDirectories(
            directory,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      try (StateLock lock = new StateLock(directory)) {
        lock.hold();
        for (Path made : lock.files()) {
          handOver(made, directory);
        }
        try (WorkFolder work = new WorkFolder(directory)) {
          for (StateFile each : files) {
            archive.unpack(each, work.path());
            each.verify(work.path());
            WorkFolder.finish(each.in(work.path()));
            handOver(each.in(work.path()), directory);
          }
          lock.hold();
          return new Restore(manifest, exchange(files, work.path(), directory));
        }
      }
    } catch (RefusedException e) {
      throw new RefusedException(file + " was not restored: " + e.getMessage());
    }
  }

  /** No daemon starts while the marker is there, so none takes half a state for a whole one. */
  private static @Nullable Path exchange(List<StateFile> files, Path ready, Path directory)
      throws IOException {
    Path marker = Files.createDirectories(directory.resolve(DatabaseFile.RESTORING));
    WorkFolder.sync(directory);
    List<Path> present =
        Stream.of(StateFile.values())
            .flatMap(each -> each.withJournalsIn(directory))
            .filter(each -> Files.exists(each, LinkOption.NOFOLLOW_LINKS))
            .toList();
    Path replaced = null;
    if (!present.isEmpty()) {
      replaced =
          Files.createTempDirectory(directory, "replaced-" + STAMP.format(Instant.now()) + "-");
      for (Path each : present) {
        Files.move(each, replaced.resolve(requireNonNull(each.getFileName())));
      }
      handOver(replaced, directory);
      WorkFolder.sync(replaced);
    }
    for (StateFile each : files) {
      Files.move(each.in(ready), each.in(directory));
    }
    WorkFolder.sync(directory);
    Files.delete(marker);
    return replaced;
  }

  /** Root restores for a daemon that runs as the directory's owner. */
  private static void handOver(Path made, Path directory) throws IOException {
    PosixFileAttributes wanted = Files.readAttributes(directory, PosixFileAttributes.class);
    PosixFileAttributeView view =
        Files.getFileAttributeView(made, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
    if (!view.getOwner().equals(wanted.owner())) {
      view.setOwner(wanted.owner());
      view.setGroup(wanted.group());
    }
  }
}
