package io.fabricbeans.jmx;

import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.runtime.DaemonThreads;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.Notification;
import javax.management.NotificationBroadcasterSupport;
import javax.management.ObjectName;
import javax.management.openmbean.ArrayType;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import org.jspecify.annotations.Nullable;

/**
 * Hands one fabric's events to JMX listeners, on a thread of its own so that none can delay a
 * sweep.
 */
final class Notifier implements AutoCloseable {
  private static final int MOST_WAITING = 20_000;

  /** A notification's user data has the same type as an element of {@code recentEvents}. */
  private static final CompositeType EVENT_TYPE =
      (CompositeType)
          ((ArrayType<?>)
                  Arrays.stream(BeanTypes.FABRIC.info().getOperations())
                      .filter(operation -> operation.getName().equals("recentEvents"))
                      .findFirst()
                      .orElseThrow()
                      .getDescriptor()
                      .getFieldValue("openType"))
              .getElementOpenType();

  private final ObjectName source;
  private final NotificationBroadcasterSupport broadcaster = new NotificationBroadcasterSupport();
  private final AtomicLong dropped = new AtomicLong();
  private final ExecutorService sender;

  Notifier(String fabric) {
    this.source = BeanNames.fabric(fabric);
    this.sender =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(MOST_WAITING),
            DaemonThreads.named(fabric + "-notifications"),
            (task, executor) -> dropped.incrementAndGet());
  }

  NotificationBroadcasterSupport broadcaster() {
    return broadcaster;
  }

  long dropped() {
    return dropped.get();
  }

  void send(FabricEvent event) {
    sender.execute(
        () -> {
          Notification notification =
              new Notification(
                  event.type(),
                  source,
                  event.sequence(),
                  event.time().toEpochMilli(),
                  event.message());
          notification.setUserData(composite(FabricMXBean.Event.of(event)));
          broadcaster.sendNotification(notification);
        });
  }

  @Override
  public void close() {
    sender.shutdownNow();
  }

  private static CompositeData composite(FabricMXBean.Event event) {
    try {
      return new CompositeDataSupport(
          EVENT_TYPE,
          new String[] {"sequence", "time", "type", "message", "guid", "port", "who"},
          new @Nullable Object[] {
            event.sequence(),
            event.time(),
            event.type(),
            event.message(),
            event.guid(),
            event.port(),
            event.who()
          });
    } catch (OpenDataException e) {
      throw new IllegalStateException(e);
    }
  }
}
