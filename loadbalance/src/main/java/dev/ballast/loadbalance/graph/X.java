package dev.ballast.loadbalance.graph;

public final class X {
  static final java.util.Map<String, Long> T = new java.util.TreeMap<>();
  static long last;
  static Thread who;

  public static int i(String n, int d) {
    return Integer.getInteger(n, d);
  }

  public static double d(String n, double d) {
    String s = System.getProperty(n);
    return s == null ? d : Double.parseDouble(s);
  }

  public static void reset() {
    T.clear();
    who = Thread.currentThread();
  }

  public static java.util.function.LongSupplier clock = System::nanoTime;
  static String pre = "";

  public static void pre(String p) {
    if (Thread.currentThread() == who) pre = p;
  }

  public static void t(String n) {
    if (Thread.currentThread() != who) return;
    long now = clock.getAsLong();
    if (n != null) T.merge(pre.isEmpty() ? n : pre, now - last, Long::sum);
    last = now;
  }

  public static void n(String n, long c) {
    if (Thread.currentThread() == who && pre.isEmpty()) T.merge("#" + n, c * 1000000, Long::sum);
  }

  public static final boolean V = Boolean.getBoolean("v");

  public static void log(String s) {
    if (V && Thread.currentThread() == who && pre.isEmpty()) System.out.println(s);
  }

  public static String report(int s) {
    StringBuilder b = new StringBuilder();
    T.forEach((k, v) -> b.append(k + "=" + v / s / 1000000 + " "));
    return b.toString();
  }
}
