package dev.forager.session.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.apache.commons.io.output.TeeOutputStream;

/** Passes connections on to a server on loopback, and keeps what the server answers. */
final class Relay implements AutoCloseable {
  private final ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ByteArrayOutputStream answers = new ByteArrayOutputStream();

  private interface Work {
    void run() throws IOException;
  }

  Relay(int serverPort) throws IOException {
    untilClosed(() -> {
      while (true) {
        Socket client = socket.accept();
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
        untilClosed(() -> copy(client, server.getOutputStream()));
        untilClosed(() -> copy(server, new TeeOutputStream(answers, client.getOutputStream())));
      }
    });
  }

  int port() {
    return socket.getLocalPort();
  }

  /** The answers since the last call. */
  String takeAnswers() {
    String text = answers.toString(ISO_8859_1);
    answers.reset();
    return text;
  }

  private static void copy(Socket from, OutputStream to) throws IOException {
    try (to) {
      from.getInputStream().transferTo(to);
    }
  }

  private static void untilClosed(Work work) {
    Thread thread =
        new Thread(() -> {
          try {
            work.run();
          } catch (IOException closed) {
            // One side has left.
          }
        });
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
