package io.fabricbeans.outputs.messages;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who is told.
 *
 * @param pageUrl where readers reach the page, with no slash at the end; null for where it listens
 */
public record MessagePlan(List<MessageReceiver> receivers, @Nullable String pageUrl) {}
