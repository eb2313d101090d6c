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

  /** Whether this is narrower or slower than {@code other}. An unknown code is never judged. */
  public boolean fallsShortOf(LinkRate other) {
    return (width.known() && width.compareTo(other.width) < 0)
        || (speed.known() && speed.compareTo(other.speed) < 0);
  }

  @Override
  public String toString() {
    return width + " " + speed;
  }
}
