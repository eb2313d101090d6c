package io.fabricbeans.sources.omnipath.opamgt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import io.fabricbeans.model.Guid;
import io.fabricbeans.sources.omnipath.DeclinedException;
import io.fabricbeans.sources.omnipath.records.MadStatus;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What becomes of the handle when a request for counters fails, on a scripted library. */
class InBandSessionTest {
  private static final int FAILED = 1;

  private final List<String> handles = new ArrayList<>();
  private final Opamgt library =
      (Opamgt)
          Proxy.newProxyInstance(
              Opamgt.class.getClassLoader(),
              new Class<?>[] {Opamgt.class},
              (proxy, method, arguments) -> answer(method, arguments));
  private final InBandSession session =
      new InBandSession(new HfiPort(library, "hfi1_0", 1, new Guid(1), Duration.ofMinutes(1)));
  private int madStatus = MadStatus.PORT_SKIPPED;
  private long replyMillis;

  private Object answer(Method method, Object[] arguments) throws InterruptedException {
    switch (method.getName()) {
      case "omgtOpenPort" -> {
        handles.add("open");
        ((PointerByReference) arguments[0]).setValue(new Pointer(1));
        return Opamgt.SUCCESS;
      }
      case "omgtClosePort" -> {
        return handles.add("close");
      }
      case "omgtGetPaMadStatus" -> {
        return (short) madStatus;
      }
      default -> {
        Thread.sleep(replyMillis);
        return FAILED;
      }
    }
  }

  @AfterEach
  void close() {
    session.close();
  }

  private void isDeclined(int status) {
    assertThatThrownBy(() -> session.counters(1, 2, 3))
        .isInstanceOf(DeclinedException.class)
        .hasMessage(new DeclinedException(status).getMessage());
  }

  @Test
  void portsThatTheManagerSkipsShareOneHandle() {
    isDeclined(MadStatus.PORT_SKIPPED);
    isDeclined(MadStatus.PORT_SKIPPED);

    assertThat(handles).containsExactly("open");
  }

  @Test
  void anyOtherRefusalCostsTheHandle() {
    madStatus = MadStatus.BUSY;
    isDeclined(MadStatus.BUSY);
    isDeclined(MadStatus.BUSY);

    assertThat(handles).containsExactly("open", "close", "open", "close");
  }

  @Test
  void aTimeoutIsNotTakenForTheRefusalThatTheHandleStillShows() {
    isDeclined(MadStatus.PORT_SKIPPED);
    replyMillis = 1000;
    isDeclined(MadStatus.PA_UNAVAILABLE);

    assertThat(handles).containsExactly("open", "close");
    assertThat(session.statistics().timeouts()).isOne();
  }
}
