package dev.ballast.timers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Orders merged timers so that each is followed by those nested in it. There can be no cycle: on
 * every rank where a timer ran, its enclosers were first started before it was.
 */
final class Outline {
  private final Map<@Nullable String, List<Summary>> children = new HashMap<>();
  private final List<TimerReport.Entry> entries = new ArrayList<>();

  private Outline() {}

  static List<TimerReport.Entry> arrange(List<Summary> summaries) {
    Set<String> reported = summaries.stream().map(Summary::name).collect(Collectors.toSet());
    Outline outline = new Outline();
    for (Summary summary : summaries) {
      String parent = innermost(summary.enclosing(), reported);
      outline.children.computeIfAbsent(parent, unused -> new ArrayList<>()).add(summary);
    }
    outline.addChildren(null, 0);
    return outline.entries;
  }

  private static @Nullable String innermost(List<String> enclosing, Set<String> reported) {
    return enclosing.stream()
        .filter(reported::contains)
        .reduce((outer, inner) -> inner)
        .orElse(null);
  }

  private void addChildren(@Nullable String parent, int depth) {
    for (Summary child : children.getOrDefault(parent, List.of())) {
      entries.add(new TimerReport.Entry(child, parent, depth));
      addChildren(child.name(), depth + 1);
    }
  }
}
