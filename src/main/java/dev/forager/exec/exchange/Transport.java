package dev.forager.exec.exchange;

import java.util.function.Consumer;

/** How one task's blocks reach other tasks, and theirs reach it. */
public interface Transport {
  /** For a stage that has no exchange. */
  Transport NONE =
      new Transport() {
        @Override
        public void send(int exchange, int partition, byte[] block) {
          throw new IllegalStateException("This task has nowhere to send rows");
        }

        @Override
        public void receive(int exchange, int partition, Consumer<byte[]> blocks) {
          throw new IllegalStateException("This task has nowhere to receive rows from");
        }
      };

  void send(int exchange, int partition, byte[] block);

  /** Gives the blocks by sender, and each sender's in the order in which it sent them. */
  void receive(int exchange, int partition, Consumer<byte[]> blocks);
}
