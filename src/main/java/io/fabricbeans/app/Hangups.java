package io.fabricbeans.app;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.concurrent.CompletableFuture;

/** Catches SIGHUP, which would otherwise end the JVM. */
final class Hangups {

  private static final Logger LOG = System.getLogger(Hangups.class.getName());

  private final CompletableFuture<Runnable> action = new CompletableFuture<>();

  /** A signal that comes from now on waits until there is something to call. */
  Hangups() {
    // By reflection, since the compiler warns of the JDK's one API for signals, unsuppressibly.
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      InvocationHandler onSignal =
          (proxy, method, arguments) -> {
            action.join().run();
            return null;
          };
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance("HUP"),
              Proxy.newProxyInstance(
                  getClass().getClassLoader(), new Class<?>[] {handler}, onSignal));
    } catch (ReflectiveOperationException e) {
      LOG.log(Level.WARNING, "This JVM cannot catch SIGHUP: use 'fabricbeans config reload'");
    }
  }

  void call(Runnable given) {
    action.complete(given);
  }
}
