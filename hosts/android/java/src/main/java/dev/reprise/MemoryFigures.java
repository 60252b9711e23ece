package dev.reprise;

/** What an engine holds, in bytes. */
public final class MemoryFigures {
  static final class Struct extends CStruct<Struct> {
    long gpu_textures;
    long gpu_buffers;
    long gpu_targets;
    long models_heap;
    long models_mapped;
    long sounds;
  }

  public final long gpuTextures;
  public final long gpuBuffers;
  public final long gpuTargets;
  public final long modelsHeap;

  /** Backed by files, so the system can take it back. */
  public final long modelsMapped;

  public final long sounds;

  MemoryFigures(Struct memory) {
    gpuTextures = memory.gpu_textures;
    gpuBuffers = memory.gpu_buffers;
    gpuTargets = memory.gpu_targets;
    modelsHeap = memory.models_heap;
    modelsMapped = memory.models_mapped;
    sounds = memory.sounds;
  }

  public long getTotal() {
    return gpuTextures + gpuBuffers + gpuTargets + modelsHeap + modelsMapped + sounds;
  }
}
