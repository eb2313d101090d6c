package io.fabricbeans.infiniband.mad;

/** A port's global address: its subnet's prefix and its GUID. */
public record Gid(long prefix, long guid) {
  private static final Field PREFIX = Field.bytes(0, 8);
  private static final Field GUID = Field.bytes(8, 8);

  public static Gid read(Block block) {
    return new Gid(block.getLong(PREFIX), block.getLong(GUID));
  }

  public void writeTo(Block block) {
    block.set(PREFIX, prefix).set(GUID, guid);
  }
}
