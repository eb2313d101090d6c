package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.NotifyConfig;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.tls.ClientFiles;
import io.fabricbeans.health.Status;
import io.fabricbeans.outputs.messages.AlertmanagerReceiver;
import io.fabricbeans.outputs.messages.HeartbeatReceiver;
import io.fabricbeans.outputs.messages.HttpEndpoint;
import io.fabricbeans.outputs.messages.MailReceiver;
import io.fabricbeans.outputs.messages.MessagePlan;
import io.fabricbeans.outputs.messages.MessageReceiver;
import io.fabricbeans.outputs.messages.WebhookReceiver;
import java.net.PasswordAuthentication;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Turns {@link NotifyConfig} into receivers. It reads their files, and contacts none of them. */
public final class NotifyWiring {
  private static final Pattern THIS_HOST =
      Pattern.compile("(?i)localhost|127(\\.\\d+){3}|\\[?::1]?");

  private static final int SMTP_PORT = 25;
  private static final int SUBMISSION_PORT = 587;
  private static final int TLS_PORT = 465;

  private final Configuration configuration;

  private NotifyWiring(Configuration configuration) {
    this.configuration = configuration;
  }

  public static MessagePlan plan(Configuration configuration) {
    return new NotifyWiring(configuration).plan(configuration.get(NotifyConfig.class));
  }

  private MessagePlan plan(NotifyConfig config) {
    List<MessageReceiver> receivers = new ArrayList<>();
    NotifyConfig.Webhook webhook = config.webhook();
    webhook
        .urlFile()
        .map(file -> secretUrl("notify.webhook.", file, webhook.caFile()))
        .ifPresent(url -> receivers.add(new WebhookReceiver(url, status(webhook.minStatus()))));
    receivers.addAll(alertmanagers(config.alertmanager()));
    if (config.mail().to().isPresent()) {
      receivers.add(mail(config.mail()));
    } else if (configuration.isSet("notify.mail.host")) {
      throw configuration.bad("notify.mail.host", "no mail is sent without notify.mail.to");
    }
    NotifyConfig.Heartbeat heartbeat = config.heartbeat();
    heartbeat
        .urlFile()
        .map(file -> secretUrl("notify.heartbeat.", file, heartbeat.caFile()))
        .ifPresent(url -> receivers.add(new HeartbeatReceiver(url, status(heartbeat.minStatus()))));
    return new MessagePlan(
        receivers, config.pageUrl().map(url -> publicUrl("notify.page-url", url)).orElse(null));
  }

  private HttpEndpoint secretUrl(String prefix, Path file, Optional<Path> caFile) {
    String key = prefix + "url-file";
    if (file.toString().matches("(?is)https?:.*")) {
      throw badSecret(key, "expected the path of a file that holds the URL, which is a secret");
    }
    List<String> lines = configuration.checked(key, () -> ClientFiles.lines(file));
    SSLContext trust = trust(prefix, caFile);
    try {
      return new HttpEndpoint(String.join("\n", lines), null, trust);
    } catch (IllegalArgumentException e) {
      throw configuration.bad(key, e.getMessage() + " in this file");
    }
  }

  private List<AlertmanagerReceiver> alertmanagers(NotifyConfig.Alertmanager config) {
    String prefix = "notify.alertmanager.";
    String login =
        config
            .loginFile()
            .map(
                file -> configuration.checked(prefix + "login-file", () -> ClientFiles.login(file)))
            .orElse(null);
    SSLContext trust = trust(prefix, config.caFile());
    return config.urls().orElse(List.of()).stream()
        .map(url -> publicUrl(prefix + "urls", url).replaceFirst("/api/v2(/alerts)?$", ""))
        .distinct()
        .map(url -> new AlertmanagerReceiver(url, login, trust, status(config.minStatus())))
        .toList();
  }

  /** One that may be shown, less any slash at its end. */
  private String publicUrl(String key, String text) {
    try {
      URI url = HttpEndpoint.parse(text.strip());
      if (url.getUserInfo() != null || url.getQuery() != null || url.getFragment() != null) {
        throw badSecret(key, "expected a URL with no login, query or fragment");
      }
      return url.toString().replaceFirst("/+$", "");
    } catch (IllegalArgumentException e) {
      throw badSecret(key, "expected a URL that begins with https:// or http://");
    }
  }

  private MailReceiver mail(NotifyConfig.Mail mail) {
    String prefix = "notify.mail.";
    if (!PassiveWiring.HOST_OR_ADDRESS.matcher(mail.host()).matches()) {
      throw configuration.bad(
          prefix + "host", "expected a name or an address; a port goes in notify.mail.port");
    }
    PasswordAuthentication login = login(mail);
    MailReceiver.Security security =
        mail.security()
            .orElse(
                mail.port().orElse(0) == TLS_PORT
                    ? MailReceiver.Security.TLS
                    : login == null
                            && mail.caFile().isEmpty()
                            && THIS_HOST.matcher(mail.host()).matches()
                        ? MailReceiver.Security.NONE
                        : MailReceiver.Security.STARTTLS);
    if (login != null && security == MailReceiver.Security.NONE) {
      throw configuration.bad(prefix + "security", "a password is sent only with starttls or tls");
    }
    int usualPort =
        security == MailReceiver.Security.TLS
            ? TLS_PORT
            : login == null ? SMTP_PORT : SUBMISSION_PORT;
    return new MailReceiver(
        new MailReceiver.Server(
            mail.host(),
            configuration.within(prefix + "port", mail.port().orElse(usualPort), 1, 65_535),
            security,
            trust(prefix, mail.caFile())),
        login,
        mail.from().map(from -> address(prefix + "from", from)).orElse(null),
        mail.to().orElseThrow().stream().map(to -> address(prefix + "to", to)).toList(),
        status(mail.minStatus()));
  }

  private @Nullable PasswordAuthentication login(NotifyConfig.Mail mail) {
    String key = "notify.mail.password-file";
    if (mail.user().isPresent() != mail.passwordFile().isPresent()) {
      throw configuration.bad(key, "a login needs both notify.mail.user and " + key);
    }
    if (mail.user().isEmpty()) {
      return null;
    }
    String password =
        configuration.contentOf(key, mail.passwordFile().orElseThrow()).replace("\uFEFF", "");
    if (password.lines().count() != 1) {
      throw configuration.bad(key, "expected the password alone, on one line");
    }
    return new PasswordAuthentication(mail.user().orElseThrow(), password.toCharArray());
  }

  private String address(String key, String text) {
    if (!MailReceiver.isAddress(text.strip())) {
      throw configuration.bad(
          key, "expected addresses such as ops@example.org, with commas between");
    }
    return text.strip();
  }

  private @Nullable SSLContext trust(String prefix, Optional<Path> caFile) {
    return caFile
        .map(file -> configuration.checked(prefix + "ca-file", () -> ClientFiles.trustOnly(file)))
        .orElse(null);
  }

  private static Status status(NotifyConfig.Lowest lowest) {
    return Status.valueOf(lowest.name());
  }

  /** Unlike other errors it does not repeat the value, which may hold a secret. */
  private static SetupException badSecret(String key, String reason) {
    return new SetupException("fabricbeans." + key + ": " + reason);
  }
}
