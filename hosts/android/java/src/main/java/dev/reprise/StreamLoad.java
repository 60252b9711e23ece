package dev.reprise;

import dev.reprise.RepriseException.Code;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a stream to its end on a thread of its own. The main thread starts and cancels it. */
final class StreamLoad {
  @FunctionalInterface
  interface Opener {
    @Nullable InputStream open() throws IOException;
  }

  private static final int MOST_BYTES = 512 << 20;
  private static final Executor READERS = makeReaders();

  private final String name;
  private volatile @Nullable Consumer<ModelSource> done;

  /** {@code done} gets the bytes or the failure on the main thread, unless it is cancelled. */
  StreamLoad(String name, Opener opener, Consumer<ModelSource> done) {
    this.name = name;
    this.done = done;
    READERS.execute(
        () -> {
          ModelSource source = read(opener);
          EngineEvents.MAIN.post(() -> finish(source));
        });
  }

  void cancel() {
    done = null;
  }

  private void finish(ModelSource source) {
    Consumer<ModelSource> waiting = done;
    if (waiting != null) waiting.accept(source);
  }

  private ModelSource read(Opener opener) {
    try (InputStream stream = opener.open()) {
      if (stream == null) return ModelSource.failing(Code.IO, name + ": its provider has crashed");
      byte[] piece = new byte[64 << 10];
      ByteBuffer all = ByteBuffer.allocateDirect(Math.min(stream.available(), MOST_BYTES));
      for (int size; done != null && (size = stream.read(piece)) >= 0; all.put(piece, 0, size)) {
        if (size <= all.remaining()) continue;
        if (size > MOST_BYTES - all.position()) {
          return ModelSource.failing(Code.TOO_LARGE, name + ": a model is at most 512 MiB");
        }
        int capacity = Math.min(all.capacity() * 3 / 2 + size, MOST_BYTES);
        all = ByteBuffer.allocateDirect(capacity).put(filled(all));
      }
      return ModelSource.direct(filled(all));
    } catch (FileNotFoundException error) {
      return failure(Code.NOT_FOUND, error);
    } catch (SecurityException error) {
      return failure(Code.DENIED, error);
    } catch (IOException | RuntimeException error) {
      return failure(Code.IO, error);
    } catch (OutOfMemoryError error) {
      return failure(Code.FULL, error);
    }
  }

  // Through Buffer, since older systems lack ByteBuffer's own flip.
  private static ByteBuffer filled(ByteBuffer bytes) {
    Buffer plain = bytes;
    plain.flip();
    return bytes.slice();
  }

  private ModelSource failure(Code code, Throwable cause) {
    return ModelSource.failing(code, name + ": " + cause);
  }

  private static Executor makeReaders() {
    ThreadPoolExecutor readers =
        new ThreadPoolExecutor(4, 4, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    readers.allowCoreThreadTimeOut(true);
    return readers;
  }
}
