package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.Status;
import io.fabricbeans.model.Text;
import jakarta.mail.Address;
import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UnsupportedEncodingException;
import java.net.PasswordAuthentication;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.BiConsumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Plain-text mail through one SMTP server. */
public final class MailReceiver extends MessageReceiver {
  private static final int TIMEOUT_MILLIS = 10_000;
  private static final int LONGEST_SUBJECT = 150;

  /** How the connection is protected. With TLS of either kind the server's name is verified. */
  public enum Security {
    STARTTLS,
    TLS,
    NONE
  }

  /**
   * The server to hand mail to.
   *
   * @param trust null for the system's certificate authorities
   */
  public record Server(String host, int port, Security security, @Nullable SSLContext trust) {}

  private final Server server;
  private final @Nullable PasswordAuthentication login;
  private final @Nullable String from;
  private final List<String> to;

  /** {@code from} is null for fabricbeans at this host. */
  public MailReceiver(
      Server server,
      @Nullable PasswordAuthentication login,
      @Nullable String from,
      List<String> to,
      Status lowest) {
    super("mail", lowest);
    this.server = server;
    this.login = login;
    this.from = from;
    this.to = to;
  }

  /**
   * Whether it is one address, such as {@code ops@example.org} or {@code Ops <ops@example.org>}.
   */
  public static boolean isAddress(String text) {
    try {
      return !new InternetAddress(text, true).isGroup() && text.equals(Text.oneLine(text));
    } catch (AddressException e) {
      return false;
    }
  }

  @Override
  void send(Message message) throws DeliveryException {
    MessageText text = new MessageText(message);
    try {
      MimeMessage mail = new MimeMessage(Session.getInstance(properties()));
      mail.setFrom(address(from != null ? from : "fabricbeans@" + message.sender().host()));
      for (String each : to) {
        mail.addRecipient(MimeMessage.RecipientType.TO, address(each));
      }
      mail.setSubject(
          "[fabricbeans] " + MessageText.shortened(text.headline(), LONGEST_SUBJECT), "UTF-8");
      mail.setHeader("Auto-Submitted", "auto-generated");
      mail.setText(text.whole() + "\n", "UTF-8");
      if (login == null) {
        Transport.send(mail);
      } else {
        Transport.send(mail, login.getUserName(), new String(login.getPassword()));
      }
    } catch (AuthenticationFailedException e) {
      throw new DeliveryException(place() + " refused the login");
    } catch (SendFailedException e) {
      Address[] sent = e.getValidSentAddresses();
      throw new DeliveryException(
          place() + " refused " + refused(e) + ": " + why(e),
          Duration.ZERO,
          sent != null && sent.length > 0);
    } catch (MessagingException | UnsupportedEncodingException e) {
      throw new DeliveryException(place() + ": " + why(e));
    }
  }

  private static InternetAddress address(String text)
      throws AddressException, UnsupportedEncodingException {
    InternetAddress parsed = new InternetAddress(text);
    return new InternetAddress(parsed.getAddress(), parsed.getPersonal(), "UTF-8");
  }

  private Properties properties() {
    Properties smtp = new Properties();
    BiConsumer<String, Object> set =
        (key, value) -> smtp.setProperty("mail.smtp." + key, value.toString());
    set.accept("host", server.host());
    set.accept("port", server.port());
    set.accept("connectiontimeout", TIMEOUT_MILLIS);
    set.accept("timeout", TIMEOUT_MILLIS);
    // One address that no longer exists must not keep the mail from the others.
    set.accept("sendpartial", true);
    set.accept("quitwait", false);
    set.accept("auth", login != null);
    set.accept("starttls.enable", server.security() == Security.STARTTLS);
    set.accept("starttls.required", server.security() == Security.STARTTLS);
    set.accept("ssl.enable", server.security() == Security.TLS);
    set.accept("ssl.checkserveridentity", true);
    set.accept("socketFactory.fallback", false);
    SSLContext trust = server.trust();
    if (trust != null) {
      smtp.put("mail.smtp.ssl.socketFactory", trust.getSocketFactory());
    }
    return smtp;
  }

  private String place() {
    return server.host() + ":" + server.port();
  }

  private static String refused(SendFailedException failure) {
    Address[] invalid = failure.getInvalidAddresses();
    return invalid == null || invalid.length == 0
        ? "the mail"
        : Text.some(List.of(invalid), Address::toString);
  }

  /** The innermost cause says most. */
  private static String why(Throwable failure) {
    Throwable cause = failure.getCause();
    if (failure instanceof CertificateException) {
      return "its certificate is not trusted, has expired, or is for another name";
    }
    if (failure instanceof UnknownHostException) {
      return "its name does not resolve";
    }
    return cause != null ? why(cause) : String.valueOf(failure.getMessage());
  }
}
