package io.fabricbeans.app.settings;

import io.fabricbeans.outputs.messages.MailReceiver;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Who is told of alerts. */
@ConfigMapping(prefix = "fabricbeans.notify")
public interface NotifyConfig {
  Optional<String> pageUrl();

  Webhook webhook();

  Alertmanager alertmanager();

  Mail mail();

  Heartbeat heartbeat();

  enum Lowest {
    UNKNOWN,
    WARNING,
    CRITICAL
  }

  interface Webhook {
    Optional<Path> urlFile();

    Optional<Path> caFile();

    @WithDefault("warning")
    Lowest minStatus();
  }

  interface Alertmanager {
    Optional<List<String>> urls();

    Optional<Path> loginFile();

    Optional<Path> caFile();

    @WithDefault("warning")
    Lowest minStatus();
  }

  interface Mail {
    Optional<List<String>> to();

    Optional<String> from();

    @WithDefault("localhost")
    String host();

    /** Unless given, the usual one for the security and the login. */
    OptionalInt port();

    /** Unless given, STARTTLS, or none for this host's own server if there is no login. */
    Optional<MailReceiver.Security> security();

    Optional<String> user();

    Optional<Path> passwordFile();

    Optional<Path> caFile();

    @WithDefault("warning")
    Lowest minStatus();
  }

  interface Heartbeat {
    Optional<Path> urlFile();

    Optional<Path> caFile();

    @WithDefault("critical")
    Lowest minStatus();
  }
}
