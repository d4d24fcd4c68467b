package dev.ballast.timers;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lays a report out in aligned columns, with nesting as indentation. */
final class TableFormat {
  private static final List<String> HEADINGS =
      List.of("Timer", "Ranks", "Calls", "Min s", "Mean s", "Max s", "Max/mean", "Slowest");
  private static final List<String> TRAFFIC_HEADINGS = List.of("Messages", "Bytes");
  private static final String INDENT = "  ";

  /** Characters that would break a line, steer a terminal or reverse the columns after them. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}]");

  private TableFormat() {}

  static String format(TimerReport report) {
    List<List<String>> rows = new ArrayList<>();
    boolean anyTraffic = report.entries().stream().anyMatch(entry -> !entry.traffic().isEmpty());
    rows.add(joined(HEADINGS, anyTraffic ? TRAFFIC_HEADINGS : List.of()));
    for (TimerReport.Entry entry : report.entries()) {
      String indent = INDENT.repeat(entry.depth());
      List<String> times =
          row(indent + label(entry), "" + entry.rankCount(), calls(entry), entry.time());
      rows.add(joined(times, sent(entry.traffic())));
      if (entry.barrier()) {
        rows.add(row(indent + INDENT + "(busy)", "", "", entry.busy()));
        rows.add(row(indent + INDENT + "(wait)", "", "", entry.barrierWait()));
      }
    }
    return align(rows);
  }

  private static List<String> sent(Traffic traffic) {
    return traffic.isEmpty()
        ? List.of()
        : List.of(Long.toString(traffic.messagesSent()), Long.toString(traffic.bytesSent()));
  }

  private static List<String> joined(List<String> left, List<String> right) {
    List<String> cells = new ArrayList<>(left);
    cells.addAll(right);
    return cells;
  }

  private static String label(TimerReport.Entry entry) {
    return printable(entry.name())
        + (entry.clock() == TimerClock.WALL ? "" : " [" + entry.clock().label() + "]")
        + (entry.running() ? " [running]" : "");
  }

  private static String printable(String name) {
    return UNPRINTABLE
        .matcher(name)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(String.format("\\u%04x", (int) match.group().charAt(0))));
  }

  private static String calls(TimerReport.Entry entry) {
    return entry.minCalls() + (entry.maxCalls() > entry.minCalls() ? "-" + entry.maxCalls() : "");
  }

  private static List<String> row(String label, String ranks, String calls, Spread spread) {
    return List.of(
        label,
        ranks,
        calls,
        seconds(spread.min()),
        seconds(spread.mean()),
        seconds(spread.max()),
        String.format(Locale.ROOT, "%.2f", spread.maxOverMean()),
        Integer.toString(spread.slowestRank()));
  }

  private static String seconds(double seconds) {
    return String.format(Locale.ROOT, "%.6f", seconds);
  }

  private static String align(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], row.get(column).length());
      }
    }
    StringBuilder table = new StringBuilder();
    for (List<String> row : rows) {
      table.append(row.get(0)).append(" ".repeat(widths[0] - row.get(0).length()));
      for (int column = 1; column < row.size(); column++) {
        String cell = row.get(column);
        table.append(" ".repeat(2 + widths[column] - cell.length())).append(cell);
      }
      table.append('\n');
    }
    return table.toString();
  }
}
