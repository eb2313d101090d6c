package io.fabricbeans.model;

/** A width and a speed, such as 4X HDR. */
public record LinkRate(Width width, Speed speed) {
  public boolean known() {
    return width.known() && speed.known();
  }

  public double nominalGbps() {
    return width.lanes() * speed.nominalGbps();
  }

  public double dataGbps() {
    return width.lanes() * speed.dataGbps();
  }

  /** How much of the data rate this much traffic takes. */
  public double utilizationPercent(double bytesPerSecond) {
    return bytesPerSecond * Byte.SIZE / (dataGbps() * 1e9) * 100;
  }

  @Override
  public String toString() {
    return width + " " + speed;
  }
}
