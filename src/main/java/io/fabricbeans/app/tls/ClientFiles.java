package io.fabricbeans.app.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/**
 * The files that a client of an HTTPS server needs. Wrong content is a {@link FileSystemException}.
 */
public final class ClientFiles {
  private ClientFiles() {}

  /** The {@code NAME:PASSWORD} on the first line that is neither blank nor a comment. */
  public static String login(Path file) throws IOException {
    return lines(file).stream()
        .findFirst()
        .filter(line -> line.contains(":"))
        .orElseThrow(
            () ->
                new FileSystemException(file.toString(), null, "expected a line of NAME:PASSWORD"));
  }

  /** The lines that are neither blank nor a comment, less the space around them. */
  public static List<String> lines(Path file) throws IOException {
    return new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
        .lines()
        .map(line -> line.replace("\uFEFF", "").strip())
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .toList();
  }

  /** Sockets that trust the certificates of a PEM file, and no others. */
  public static SSLSocketFactory trusting(Path pem) throws IOException {
    return trustOnly(pem).getSocketFactory();
  }

  /** The same as a context. */
  public static SSLContext trustOnly(Path pem) throws IOException {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trustIn(pem), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this Java runtime has no TLS", e);
    }
  }

  /** Trust in one or more PEM certificates. */
  public static TrustManager[] trustIn(Path file) throws IOException {
    byte[] pem = Files.readAllBytes(file);
    try {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem))) {
        store.setCertificateEntry("trusted-" + store.size(), certificate);
      }
      if (store.size() == 0) {
        throw new GeneralSecurityException("no certificate");
      }
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      return trust.getTrustManagers();
    } catch (GeneralSecurityException e) {
      throw new FileSystemException(file.toString(), null, "expected PEM certificates");
    }
  }
}
