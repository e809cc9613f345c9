package dev.forager.beam;

import dev.forager.task.shuffle.Block;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.beam.sdk.coders.AtomicCoder;

/** Blocks in a runner's shuffle. */
final class BlockCoder extends AtomicCoder<Block> {
  private static final long serialVersionUID = 1L;

  @Override
  public void encode(Block block, OutputStream out) throws IOException {
    block.write(new DataOutputStream(out));
  }

  @Override
  public Block decode(InputStream in) throws IOException {
    return Block.read(new DataInputStream(in));
  }
}
