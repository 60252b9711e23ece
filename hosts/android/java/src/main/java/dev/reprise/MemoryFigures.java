package dev.reprise;

/** What an engine holds, in bytes. */
public final class MemoryFigures {
  public final long gpuTextures;
  public final long gpuBuffers;
  public final long gpuTargets;
  public final long modelsHeap;

  /** Backed by files, so the system can take it back. */
  public final long modelsMapped;

  public final long sounds;

  MemoryFigures(long engine) {
    long[] figures = new long[6];
    Native.getMemory(engine, figures);
    gpuTextures = figures[0];
    gpuBuffers = figures[1];
    gpuTargets = figures[2];
    modelsHeap = figures[3];
    modelsMapped = figures[4];
    sounds = figures[5];
  }

  public long getTotal() {
    return gpuTextures + gpuBuffers + gpuTargets + modelsHeap + modelsMapped + sounds;
  }
}
