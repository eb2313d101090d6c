package io.fabricbeans.outputs.nagios.passive;

import com.googlecode.jsendnsca.encryption.Encryption;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ciphers that nsca can read from us. */
public enum NscaCipher {
  NONE("none", 0, Encryption.NONE),
  XOR("xor", 1, Encryption.XOR),
  TRIPLE_DES("3des", 3, Encryption.TRIPLE_DES),
  BLOWFISH("blowfish", 8, Encryption.BLOWFISH),
  RIJNDAEL_256("rijndael-256", 16, Encryption.RIJNDAEL256);

  /** jsendnsca offers these too, but with other keys than nsca, which drops them in silence. */
  private static final Set<String> DROPPED = Set.of("rijndael128", "rijndael192", "14", "15");

  private final String label;
  private final int method;
  private final Encryption encryption;

  NscaCipher(String label, int method, Encryption encryption) {
    this.label = label;
    this.method = method;
    this.encryption = encryption;
  }

  /**
   * By name, or by nsca's {@code decryption_method}. Throws IllegalArgumentException for others.
   */
  public static NscaCipher parse(String text) {
    String wanted = bare(text);
    for (NscaCipher cipher : values()) {
      if (List.of(bare(cipher.label), bare(cipher.name()), "" + cipher.method).contains(wanted)) {
        return cipher;
      }
    }
    throw new IllegalArgumentException(
        (DROPPED.contains(wanted) ? "nsca would silently drop every result in this cipher; " : "")
            + Stream.of(values())
                .map(cipher -> cipher.label + " (" + cipher.method + ")")
                .collect(Collectors.joining(", ", "expected one of ", "")));
  }

  Encryption encryption() {
    return encryption;
  }

  private static String bare(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replaceAll("(?<=.)[-_]", "");
  }
}
