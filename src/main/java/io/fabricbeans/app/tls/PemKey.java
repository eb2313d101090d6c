package io.fabricbeans.app.tls;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.ServerConfig;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateNotYetValidException;
import java.security.cert.X509Certificate;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509KeyManager;
import org.jspecify.annotations.Nullable;

/** A certificate and its key, from PEM files. A wrong pair would fail every handshake. */
public final class PemKey {
  private final Configuration configuration;
  private final String certificateSetting;
  private final String keySetting;

  /** The two files are named by settings that start with {@code prefix}. */
  public PemKey(Configuration configuration, String prefix) {
    this.configuration = configuration;
    this.certificateSetting = prefix + "certificate-file";
    this.keySetting = prefix + "key-file";
  }

  /** The daemon's own. Null when TLS is not configured. */
  public static @Nullable SSLContext ofServer(Configuration configuration) {
    ServerConfig.Tls files = configuration.get(ServerConfig.class).tls();
    return files.certificateFile().isEmpty() && files.keyFile().isEmpty()
        ? null
        : new PemKey(configuration, "tls.").context(files.certificateFile(), files.keyFile(), null);
  }

  public SSLContext context(
      Optional<Path> certificateFile, Optional<Path> keyFile, TrustManager @Nullable [] trust) {
    String chain = read(certificateSetting, certificateFile);
    String key = read(keySetting, keyFile);
    X509Certificate certificate = certificate(chain);
    KeyManagerFactory keys;
    boolean paired;
    try {
      keys =
          new PemKeyCertOptions()
              .setCertValue(Buffer.buffer(chain))
              .setKeyValue(Buffer.buffer(key))
              .getKeyManagerFactory(null);
      var manager = (X509KeyManager) keys.getKeyManagers()[0];
      String alias = manager.getServerAliases(certificate.getPublicKey().getAlgorithm(), null)[0];
      paired = signsFor(manager.getPrivateKey(alias), certificate);
    } catch (Exception e) {
      throw configuration.bad(
          keySetting, "expected the certificate's RSA or EC key, as PEM with no passphrase");
    }
    if (!paired) {
      throw configuration.bad(
          keySetting, "this is not the key of the first certificate in " + certificateSetting);
    }
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust, null);
      return context;
    } catch (GeneralSecurityException e) {
      throw configuration.bad(keySetting, String.valueOf(e.getMessage()));
    }
  }

  private String read(String key, Optional<Path> file) {
    return configuration.contentOf(
        key, file.orElseThrow(() -> configuration.bad(key, "TLS needs a certificate and its key")));
  }

  private X509Certificate certificate(String pem) {
    try {
      // One file may hold the key too, ahead of the certificates.
      String first = pem.substring(Math.max(0, pem.indexOf("-----BEGIN CERTIFICATE")));
      var certificate =
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(
                      new ByteArrayInputStream(first.getBytes(StandardCharsets.UTF_8)));
      certificate.checkValidity();
      return certificate;
    } catch (CertificateExpiredException | CertificateNotYetValidException e) {
      throw configuration.bad(
          certificateSetting, "the certificate is not valid now (" + e.getMessage() + ")");
    } catch (CertificateException e) {
      throw configuration.bad(certificateSetting, "expected a PEM certificate");
    }
  }

  private static boolean signsFor(PrivateKey key, X509Certificate certificate)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            key.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
    signature.initSign(key);
    signature.update(certificate.getEncoded());
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    signature.update(certificate.getEncoded());
    return signature.verify(signed);
  }
}
