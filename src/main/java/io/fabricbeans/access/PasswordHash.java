package io.fabricbeans.access;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** A salted PBKDF2 hash, written as {@code pbkdf2-sha512$ITERATIONS$SALT$HASH}. */
public record PasswordHash(int iterations, String salt, String hash) {
  private static final int ITERATIONS = 210_000;
  private static final Pattern FORMAT =
      Pattern.compile("pbkdf2-sha512\\$([1-9]\\d{0,6})\\$([\\w-]{22})\\$([\\w-]{43})");
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Hashes a password that a person chose, slowly enough to make guessing costly. */
  public static PasswordHash of(String password) {
    return of(password, ITERATIONS);
  }

  /** Hashes quickly, which is safe only for a password from {@link #randomSecret()}. */
  public static PasswordHash ofRandomSecret(String secret) {
    return of(secret, 1);
  }

  /** 128 random bits, as text that needs no quoting in a shell or a URL. */
  public static String randomSecret() {
    return HexFormat.of().formatHex(randomBytes());
  }

  /** A hash that nothing matches, and that takes as long to check as a real one. */
  static PasswordHash decoy() {
    return new PasswordHash(ITERATIONS, encode(randomBytes()), "");
  }

  static PasswordHash parse(String text) {
    Matcher fields = FORMAT.matcher(text);
    if (!fields.matches()) {
      throw new IllegalArgumentException("the password is not a hash from 'fabricbeans user add'");
    }
    return new PasswordHash(Integer.parseInt(fields.group(1)), fields.group(2), fields.group(3));
  }

  boolean matches(String password) {
    return MessageDigest.isEqual(
        hash.getBytes(StandardCharsets.UTF_8),
        derive(password, salt, iterations).getBytes(StandardCharsets.UTF_8));
  }

  @Override
  public String toString() {
    return "pbkdf2-sha512$" + iterations + "$" + salt + "$" + hash;
  }

  private static PasswordHash of(String password, int iterations) {
    String salt = encode(randomBytes());
    return new PasswordHash(iterations, salt, derive(password, salt, iterations));
  }

  private static String derive(String password, String salt, int iterations) {
    var spec =
        new PBEKeySpec(
            password.toCharArray(), Base64.getUrlDecoder().decode(salt), iterations, 256);
    try {
      return encode(
          SecretKeyFactory.getInstance("PBKDF2WithHmacSHA512").generateSecret(spec).getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this Java runtime cannot hash passwords", e);
    }
  }

  private static byte[] randomBytes() {
    byte[] bytes = new byte[16];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  private static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
