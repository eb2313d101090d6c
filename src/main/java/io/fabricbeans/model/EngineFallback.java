package io.fabricbeans.model;

import java.util.List;

/**
 * A subnet manager routes with another engine than the one that it was told to prefer.
 *
 * @param failed the engines that it gave up, in their order
 */
public record EngineFallback(List<String> failed, String used) {
  public EngineFallback {
    failed = List.copyOf(failed);
  }
}
