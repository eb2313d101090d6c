package io.fabricbeans.outputs.http.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.fabricbeans.monitor.FabricMonitor;
import java.time.Instant;

/** What the page's first view has of a fabric, with no server. */
public final class PageData {

  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(
              new SimpleModule().addSerializer(Instant.class, ToStringSerializer.instance));

  private PageData() {}

  public static JsonNode of(FabricMonitor fabric) {
    return JSON.valueToTree(FabricView.of(fabric));
  }
}
