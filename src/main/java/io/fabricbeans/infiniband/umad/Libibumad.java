package io.fabricbeans.infiniband.umad;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Function;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import io.fabricbeans.model.FabricException;
import org.jspecify.annotations.Nullable;

/**
 * The functions of libibumad that we call, under their C names. Most return a negative errno on
 * failure. Calls on one port must come from one thread at a time.
 */
class Libibumad {
  /** The unversioned name exists only where the development package is installed. */
  static final String FILE = "libibumad.so.3";

  static final int NAME_SIZE = 20;

  static final int EPERM = 1;
  static final int ENOENT = 2;
  static final int EINTR = 4;
  static final int EAGAIN = 11;
  static final int ENOMEM = 12;
  static final int EACCES = 13;
  static final int EINVAL = 22;
  static final int ENOSPC = 28;
  static final int EOPNOTSUPP = 95;

  private @Nullable Function openSmi;

  static Libibumad load(String file) throws FabricException {
    try {
      // The first use of JNA unpacks and loads its own native library.
      Native.getLastError();
    } catch (LinkageError unusable) {
      throw new FabricException(
          "cannot load JNA's native library: add -Djna.tmpdir=DIR to FABRICBEANS_JAVA_OPTS, with a"
              + " directory that is writable and not mounted noexec",
          unusable);
    }
    try {
      NativeLibrary library = NativeLibrary.getInstance(file);
      Native.register(Libibumad.class, library);
      Libibumad loaded = new Libibumad();
      loaded.openSmi = optional(library, "umad_open_smi_port");
      loaded.umad_init();
      return loaded;
    } catch (LinkageError missing) {
      throw new FabricException(
          "cannot load " + file + ": install libibumad3 (Debian, Ubuntu) or libibumad (Red Hat)",
          missing);
    }
  }

  private static @Nullable Function optional(NativeLibrary library, String name) {
    try {
      return library.getFunction(name);
    } catch (UnsatisfiedLinkError absent) {
      return null;
    }
  }

  /** Whether the library knows that a port's SMPs may have a device of their own. */
  boolean hasSmiPorts() {
    return openSmi != null;
  }

  int umad_open_smi_port(String name, int number) {
    return requireNonNull(openSmi).invokeInt(new Object[] {name, number});
  }

  native int umad_init();

  native int umad_get_cas_names(byte[] names, int max);

  native int umad_get_ca(String name, Pointer ca);

  native int umad_release_ca(Pointer ca);

  native int umad_open_port(String name, int number);

  native int umad_close_port(int port);

  native int umad_register(
      int port, int madClass, int version, byte rmppVersion, @Nullable Pointer methodMask);

  native int umad_unregister(int port, int agent);

  /** Returns a size_t, of which the low half is enough. */
  native int umad_size();

  native int umad_send(int port, int agent, Pointer umad, int length, int timeout, int retries);

  native int umad_recv(int port, Pointer umad, Pointer length, int timeoutMillis);

  native int umad_poll(int port, int timeoutMillis);
}
