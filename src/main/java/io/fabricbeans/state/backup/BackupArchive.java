package io.fabricbeans.state.backup;

import io.fabricbeans.model.RefusedException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A backup's file: a ZIP archive of a {@link BackupManifest} and the state's files. */
final class BackupArchive implements AutoCloseable {

  private static final int MOST_BYTES_OF_MANIFEST = 65_536;
  private static final int BUFFER_BYTES = 65_536;

  private final ZipFile zip;

  BackupArchive(Path file) throws IOException, RefusedException {
    if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
      throw new RefusedException("it is not a regular file");
    }
    try {
      zip = new ZipFile(file.toFile());
    } catch (ZipException | EOFException e) {
      throw new RefusedException("it is not a backup of fabricbeans, or is cut short");
    }
  }

  /** Packs the files that the manifest lists into a new file. */
  static void write(BackupManifest manifest, Path folder, Path file) throws IOException {
    try (ZipOutputStream out =
        new ZipOutputStream(
            new BufferedOutputStream(
                Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), BUFFER_BYTES))) {
      out.setLevel(Deflater.BEST_SPEED);
      out.putNextEntry(new ZipEntry(BackupManifest.ENTRY));
      out.write(manifest.bytes());
      for (String name : manifest.files()) {
        out.putNextEntry(new ZipEntry(name));
        Files.copy(folder.resolve(name), out);
      }
    }
  }

  BackupManifest manifest() throws IOException, RefusedException {
    if (zip.getEntry(BackupManifest.ENTRY) == null) {
      throw new RefusedException("it is not a backup of fabricbeans");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    copy(BackupManifest.ENTRY, bytes, MOST_BYTES_OF_MANIFEST);
    return BackupManifest.parse(bytes.toByteArray());
  }

  void unpack(StateFile file, Path folder) throws IOException, RefusedException {
    try (OutputStream out = Files.newOutputStream(file.in(folder), StandardOpenOption.CREATE_NEW)) {
      copy(file.fileName(), out, Files.getFileStore(folder).getUsableSpace());
    }
  }

  /** ZipFile itself holds an entry neither to its checksum nor to its size. */
  private void copy(String name, OutputStream out, long room) throws IOException, RefusedException {
    ZipEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new RefusedException("it lacks " + name);
    }
    if (entry.getSize() > room) {
      throw new RefusedException(
          name + " has " + entry.getSize() + " bytes, and there is room for " + room);
    }
    RefusedException damaged = new RefusedException(name + " is damaged in it");
    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
      byte[] buffer = new byte[BUFFER_BYTES];
      long left = entry.getSize();
      for (int got = in.read(buffer); got >= 0; got = in.read(buffer)) {
        left -= got;
        if (left < 0) {
          throw damaged;
        }
        out.write(buffer, 0, got);
      }
      if (left != 0 || in.getChecksum().getValue() != entry.getCrc()) {
        throw damaged;
      }
    } catch (ZipException | EOFException e) {
      throw damaged;
    }
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
