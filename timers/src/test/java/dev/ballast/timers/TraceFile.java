package dev.ballast.timers;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A trace, written and parsed again. On ranks other than 0 it has only {@code returned}. */
record TraceFile(List<Map<String, String>> events, Map<String, String> otherData, long returned) {
  record Slice(String name, long start, long end) {}

  static TraceFile of(TimerRegistry timers) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    long returned = timers.writeTrace(out);
    List<Map<String, String>> events = new ArrayList<>();
    Map<String, String> otherData = Map.of();
    try (JsonParser json = new JsonFactory().createParser(out.toByteArray())) {
      while (json.nextToken() != null) {
        if (json.hasToken(JsonToken.START_ARRAY) && json.currentName().equals("traceEvents")) {
          while (json.nextToken() == JsonToken.START_OBJECT) {
            events.add(fields(json, ""));
          }
        } else if (json.hasToken(JsonToken.START_OBJECT)
            && "otherData".equals(json.currentName())) {
          otherData = fields(json, "");
        }
      }
    }
    return new TraceFile(events, otherData, returned);
  }

  private static Map<String, String> fields(JsonParser json, String prefix) throws IOException {
    Map<String, String> fields = new HashMap<>();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        fields.putAll(fields(json, name + "."));
      } else {
        fields.put(prefix + name, json.getText());
      }
    }
    return fields;
  }

  List<Map<String, String>> lane(int rank, String phase) {
    return events.stream()
        .filter(event -> event.get("tid").equals("" + (rank + 1)) && event.get("ph").equals(phase))
        .toList();
  }

  /** Returns a rank's complete events, in nanoseconds. */
  List<Slice> slices(int rank) {
    List<Slice> slices = new ArrayList<>();
    for (Map<String, String> event : lane(rank, "X")) {
      long start = nanos(event.get("ts"));
      slices.add(new Slice(event.get("name"), start, start + nanos(event.get("dur"))));
    }
    return slices;
  }

  private static long nanos(String microseconds) {
    return new BigDecimal(microseconds).movePointRight(3).longValueExact();
  }
}
