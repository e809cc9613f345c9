package dev.forager.exec.kernel;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The kernels whose rows line up, because they all come from one producer of batches. Filters and
 * projections stay in their input's frame, so they share every subexpression.
 */
public final class Frame {
  private final Map<Object, Kernel> kernels = new HashMap<>();
  private long batch = 1;

  /** Makes every kernel of the frame forget its values. */
  public void nextBatch() {
    batch++;
  }

  long batch() {
    return batch;
  }

  /** The one kernel for this key, which says what it computes and from which kernels. */
  public Kernel share(Object key, Supplier<Kernel> maker) {
    Kernel kernel = kernels.get(key);
    if (kernel == null) {
      kernel = maker.get();
      kernels.put(key, kernel);
    }
    return kernel;
  }
}
