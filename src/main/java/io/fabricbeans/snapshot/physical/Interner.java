package io.fabricbeans.snapshot.physical;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;

/** Lets equal values share one object, for as long as any of them is in use. */
final class Interner {
  private static final Map<Object, WeakReference<Object>> SHARED = new WeakHashMap<>();

  private Interner() {}

  @SuppressWarnings("unchecked") // only a record of its own class equals a record
  static synchronized <T extends Record> T shared(T value) {
    WeakReference<Object> known = SHARED.get(value);
    Object equal = known == null ? null : known.get();
    if (equal != null) {
      return (T) equal;
    }
    SHARED.put(value, new WeakReference<>(value));
    return value;
  }
}
