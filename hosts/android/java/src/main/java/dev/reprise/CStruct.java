package dev.reprise;

/**
 * A struct of the C API. Its fields have the C names, by which jni/structs.h copies them to and
 * from native code.
 */
abstract class CStruct<T extends CStruct<T>> implements Cloneable {
  /** Shares the arrays, so replace an array of the copy's and never write to it. */
  @SuppressWarnings("unchecked")
  final T copy() {
    try {
      return (T) clone();
    } catch (CloneNotSupportedException impossible) {
      throw new AssertionError(impossible);
    }
  }
}
