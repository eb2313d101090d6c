package io.fabricbeans.monitor;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.EngineFallback;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.TrapKind;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A source of traps that delivers just what a test hands it. */
public final class ScriptedTraps implements NoticeSource, NoticeFeed {
  private final Reach reach;
  private volatile Consumer<Notice> sink;
  private volatile boolean working = true;
  private volatile EngineFallback fallback;

  public ScriptedTraps(Reach reach) {
    this.reach = reach;
  }

  public void raise(TrapKind kind, int number, int lid, Integer port) {
    sink.accept(new Notice(kind, number, new Lid(lid), port, null));
  }

  public void working(boolean nowWorking) {
    working = nowWorking;
  }

  @Override
  public NoticeSource attach(Supplier<Management> management, Consumer<Notice> newSink) {
    sink = newSink;
    return this;
  }

  @Override
  public Reach reach() {
    return reach;
  }

  @Override
  public ComponentHealth health() {
    return new ComponentHealth("script", working, working ? "on cue" : "told to fail");
  }

  public void fallback(EngineFallback logged) {
    fallback = logged;
  }

  @Override
  public EngineFallback fallback() {
    return fallback;
  }
}
