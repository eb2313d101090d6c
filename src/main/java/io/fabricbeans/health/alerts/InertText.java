package io.fabricbeans.health.alerts;

import io.fabricbeans.model.Text;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps text from the fabric from acting in a chat or a mail reader. Slack and Mattermost find
 * mentions and bare addresses in a webhook's text by themselves, and have no escape in common that
 * stops them. So the characters that would act are replaced by ones that only look like them.
 */
public final class InertText {
  private static final String CABLE = " <-> ";

  /** What could begin a mention, a hashtag, a channel's name, an entity or an encoded word. */
  private static final Pattern SIGN = Pattern.compile("[@#~&<>]|=(?=\\?)");

  private static final int TO_FULL_WIDTH = 0xfee0;

  /** What joins the parts of an address, as in a.example, 10.0.0.1/a, tel:+1 and ssh://a. */
  private static final Pattern JOINT =
      Pattern.compile(
          "[.\u3002\uff0e\uff61](?=\\p{L}{2}|\\d+\\.\\d+\\.\\d+/)|(?<=(?i:www))\\.|:(?=//)|(?<=(?i:mailto|tel)):");

  private InertText() {}

  /** On one line. An ordinary finding comes out as it is, but for the dots of a domain name. */
  public static String of(String untrusted) {
    return Stream.of(Text.oneLine(untrusted).split(CABLE, -1))
        .map(
            part ->
                SIGN.matcher(part)
                    .replaceAll(sign -> Character.toString(sign.group().charAt(0) + TO_FULL_WIDTH)))
        .map(part -> JOINT.matcher(part).replaceAll("[$0]").replace("](", "] ("))
        .collect(Collectors.joining(CABLE));
  }
}
