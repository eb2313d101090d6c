package io.fabricbeans.outputs.http;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The body of an answer. One chunk is filled while the client takes the one before. */
final class ChunkedAnswer extends OutputStream {
  private static final int CHUNK_BYTES = 64 * 1024;
  private static final int FIRST_BYTES = 4 * 1024;
  private static final Duration WHOLE_ANSWER = Duration.ofMinutes(5);
  private static final Duration ONE_CHUNK = Duration.ofSeconds(20);

  private final HttpServerResponse response;
  private final long deadline = System.nanoTime() + WHOLE_ANSWER.toNanos();
  private byte[] chunk = new byte[FIRST_BYTES];
  private int filled;
  private Future<Void> sending = Future.succeededFuture();
  private boolean abandoned;

  ChunkedAnswer(HttpServerResponse response) {
    this.response = response;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (filled + length > chunk.length) {
      makeRoom(length);
    }
    System.arraycopy(bytes, offset, chunk, filled, length);
    filled += length;
  }

  void end() {
    response.end(takeChunk());
  }

  private void makeRoom(int length) throws IOException {
    if (filled + length > CHUNK_BYTES) {
      awaitClient();
      if (!response.headWritten()) {
        response.setChunked(true);
      }
      sending = response.write(takeChunk());
    }
    if (filled + length > chunk.length) {
      chunk = Arrays.copyOf(chunk, Math.max(CHUNK_BYTES, length));
    }
  }

  private Buffer takeChunk() {
    Buffer buffer = Buffer.buffer(filled).appendBytes(chunk, 0, filled);
    filled = 0;
    return buffer;
  }

  private void awaitClient() throws IOException {
    // A writer that is closed after a failure flushes again, and must not wait a second time.
    if (abandoned) {
      throw new IOException("the client stopped reading");
    }
    abandoned = true;
    long patience = Math.min(ONE_CHUNK.toNanos(), deadline - System.nanoTime());
    try {
      sending.toCompletionStage().toCompletableFuture().get(patience, TimeUnit.NANOSECONDS);
      abandoned = false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    } catch (ExecutionException | TimeoutException e) {
      throw new IOException("the client stopped reading", e);
    }
  }
}
