package dev.ballast.cli.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.ballast.timers.TimerReport;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * What a job found, for people and for programs.
 *
 * @param facts the files and settings, in order, by the names that both forms give them
 */
public record Report(
    Map<String, Object> facts, Findings findings, List<String> warnings, TimerReport timers) {
  /** What stands between the facts and the timers. */
  public interface Findings {
    void addTo(StringJoiner text);

    void writeTo(JsonGenerator json) throws IOException;
  }

  /** Findings that have the same names in both forms. */
  public record Figures(Map<String, Object> values) implements Findings {
    @Override
    public void addTo(StringJoiner text) {
      values.forEach((name, value) -> text.add(row(name, value)));
    }

    @Override
    public void writeTo(JsonGenerator json) throws IOException {
      for (Map.Entry<String, Object> entry : values.entrySet()) {
        Object value = entry.getValue();
        json.writeObjectField(entry.getKey(), value instanceof Number ? value : value.toString());
      }
    }
  }

  public String toText() {
    StringJoiner text = new StringJoiner(System.lineSeparator());
    new Figures(facts).addTo(text);
    findings.addTo(text);
    return text.add("").add(timers.toTable().stripTrailing()).toString();
  }

  public String toJson() throws IOException {
    StringWriter text = new StringWriter();
    // Escaping keeps file names intact whatever the terminal's encoding.
    JsonFactory factory = JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
    try (JsonGenerator json = factory.createGenerator(text)) {
      json.writeStartObject();
      new Figures(facts).writeTo(json);
      findings.writeTo(json);
      json.writeFieldName("timers");
      json.writeRawValue(timers.toJson());
      json.writeEndObject();
    }
    return text.toString();
  }

  /** A whole number is written as an integer, however large. */
  public static Number written(double value) {
    return value % 1 == 0 ? BigDecimal.valueOf(value).toBigInteger() : Double.valueOf(value);
  }

  static String row(String label, Object value) {
    return "%-12s %s".formatted(label, value.toString().replaceAll("\\p{Cc}", "?"));
  }
}
