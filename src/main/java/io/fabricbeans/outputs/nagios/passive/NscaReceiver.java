package io.fabricbeans.outputs.nagios.passive;

import static java.util.Objects.requireNonNull;

import com.googlecode.jsendnsca.Level;
import com.googlecode.jsendnsca.MessagePayload;
import com.googlecode.jsendnsca.NagiosException;
import com.googlecode.jsendnsca.NagiosPassiveCheckSender;
import com.googlecode.jsendnsca.builders.NagiosSettingsBuilder;
import io.fabricbeans.outputs.nagios.PluginText;
import io.fabricbeans.outputs.nagios.Service;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;

/**
 * An nsca daemon. It acknowledges nothing, so a wrong password or name cannot be seen from here.
 */
public final class NscaReceiver implements Receiver {
  private static final int TIMEOUT_MILLIS = 5000;
  private static final int LONGEST_BLOWFISH_KEY = 56;
  private static final PluginText.Size SMALL = new PluginText.Size(511, 511);

  private final String name;
  private final NagiosPassiveCheckSender sender;
  private final PluginText.Size size;
  private final boolean longOutput;

  /**
   * Throws IllegalArgumentException for a password that nsca would read differently.
   *
   * @param password empty for none
   * @param largePackets false for nsca before 2.9, which takes 512 bytes of output
   * @param longOutput whether to send several lines. Only nsca 2.10.1 or later may get those. An
   *     older one writes each line to Nagios as a command, and the fabric chooses their text.
   */
  public NscaReceiver(
      String host,
      int port,
      NscaCipher cipher,
      String password,
      boolean largePackets,
      boolean longOutput) {
    this.longOutput = longOutput;
    if (!password.matches("[ -~]*")) {
      throw new IllegalArgumentException("expected one line of printable ASCII");
    }
    // nsca uses as much of a password as the key holds. jsendnsca does too, except for Blowfish.
    String key =
        cipher == NscaCipher.BLOWFISH && password.length() > LONGEST_BLOWFISH_KEY
            ? password.substring(0, LONGEST_BLOWFISH_KEY)
            : password;
    NagiosSettingsBuilder settings =
        new NagiosSettingsBuilder()
            .withNagiosHost(host)
            .withPort(port)
            .withEncryption(cipher.encryption())
            .withConnectionTimeout(TIMEOUT_MILLIS)
            .withResponseTimeout(TIMEOUT_MILLIS);
    settings = key.isEmpty() ? settings.withNoPassword() : settings.withPassword(key);
    settings = largePackets ? settings.withLargeMessageSupportEnabled() : settings;
    this.name = "NSCA at " + host + ":" + port;
    this.sender = new NagiosPassiveCheckSender(settings.create());
    this.size = largePackets ? PluginText.Size.DEFAULT : SMALL;
  }

  @Override
  public String name() {
    return name;
  }

  /**
   * With {@code --daemon}, nsca sleeps for a second whenever no connection waits, so one at a time
   * would crawl. It may sleep again before reading, and a later result would then overtake.
   */
  @Override
  public Pace pace() {
    return new Pace(32, Duration.ofMillis(1200));
  }

  @Override
  public void send(Result result) throws IOException {
    Level level =
        switch (result.verdict().status()) {
          case OK -> Level.OK;
          case WARNING -> Level.WARNING;
          case CRITICAL -> Level.CRITICAL;
          case UNKNOWN -> Level.UNKNOWN;
        };
    Service service = result.service();
    try {
      sender.send(
          new MessagePayload(
              service.host(),
              level,
              service.name(),
              longOutput
                  ? result.text().render(size)
                  : result.text().renderAsOneLine(size.totalBytes())));
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (NagiosException e) {
      throw new IOException("it hung up or did not answer as nsca does", e);
    }
  }
}
