package dev.ballast.timers;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** Writes a report as a JSON array. Every object has the same fields. */
final class JsonFormat {
  private JsonFormat() {}

  static String format(TimerReport report) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.writeStartArray();
      for (TimerReport.Entry entry : report.entries()) {
        write(json, entry);
      }
      json.writeEndArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, TimerReport.Entry entry) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", entry.name());
    json.writeStringField("parent", entry.parent().orElse(null));
    json.writeNumberField("depth", entry.depth());
    json.writeStringField("clock", entry.clock().label());
    json.writeBooleanField("barrier", entry.barrier());
    json.writeBooleanField("running", entry.running());
    json.writeNumberField("ranks", entry.rankCount());
    json.writeObjectFieldStart("calls");
    json.writeNumberField("min", entry.minCalls());
    json.writeNumberField("max", entry.maxCalls());
    json.writeNumberField("total", entry.totalCalls());
    json.writeEndObject();
    write(json, "time", entry.time());
    write(json, "busy", entry.busy());
    write(json, "barrierWait", entry.barrierWait());
    entry.traffic().writeFields(json);
    json.writeEndObject();
  }

  private static void write(JsonGenerator json, String field, Spread spread) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeNumberField("min", spread.min());
    json.writeNumberField("mean", spread.mean());
    json.writeNumberField("max", spread.max());
    json.writeNumberField("maxOverMean", spread.maxOverMean());
    json.writeNumberField("slowestRank", spread.slowestRank());
    json.writeEndObject();
  }
}
