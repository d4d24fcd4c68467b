package dev.ballast.cli.launch;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;

/** Tells niodev's ranks each other's ports, as MPJ's starter would. It listens on loopback only. */
final class Rendezvous implements AutoCloseable {
  /** MPJ's default for the largest message that it sends without asking first. */
  private static final int PROTOCOL_SWITCH = 131_072;

  private static final int GREETING_MILLIS = 5000;

  private final int size;
  private final ServerSocket server;
  private final String host = InetAddress.getLoopbackAddress().getHostAddress();
  private final Map<Integer, Caller> callers = new ConcurrentSkipListMap<>();

  private record Caller(Socket socket, String address) {}

  Rendezvous(int size) throws IOException {
    this.size = size;
    this.server = new ServerSocket(0, size, InetAddress.getLoopbackAddress());
    Thread thread = new Thread(this::serve, "ballast-rendezvous");
    thread.setDaemon(true);
    thread.start();
  }

  /** Returns the argument that leads a rank here. */
  String configuration() {
    return "#Number of Processes;%s;#Protocol Switch Limit;%s;#Server Name;%s;#Server Port;%s"
        .formatted(size, PROTOCOL_SWITCH, host, server.getLocalPort());
  }

  /** Tells whether any rank has begun to start MPJ, and so needs all the others to. */
  boolean hasCallers() {
    return !callers.isEmpty();
  }

  private void serve() {
    try {
      while (callers.size() < size) {
        greet(server.accept());
      }
      String peers =
          callers.values().stream()
              .map(Caller::address)
              .collect(Collectors.joining(";", "#Peer Information;", ""));
      for (Caller caller : callers.values()) {
        new DataOutputStream(caller.socket().getOutputStream()).writeUTF(peers);
        caller.socket().close();
      }
    } catch (IOException jobIsOver) {
      // Either the launcher has closed this, or a rank has died, which the launcher reports.
    }
  }

  private void greet(Socket socket) throws IOException {
    try {
      socket.setSoTimeout(GREETING_MILLIS);
      DataInputStream in = new DataInputStream(socket.getInputStream());
      if (!in.readUTF().equals("Sending Info")) {
        throw new IOException("not a rank");
      }
      int writePort = in.readInt();
      int readPort = in.readInt();
      int rank = in.readInt();
      String address = "%s@%s@%s@%s@0".formatted(host, readPort, writePort, rank);
      callers.put(rank, new Caller(socket, address));
    } catch (IOException stranger) {
      socket.close();
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    for (Caller caller : callers.values()) {
      caller.socket().close();
    }
  }
}
