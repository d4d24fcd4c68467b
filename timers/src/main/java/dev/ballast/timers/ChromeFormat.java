package dev.ballast.timers;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;

/** Writes Chrome's Trace Event Format, one rank's lane after another. */
final class ChromeFormat implements TraceBuffer.Listener {
  private final JsonGenerator json;
  private int rank;
  private long origin;

  ChromeFormat(OutputStream out) throws IOException {
    json = new JsonFactory().createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
    json.writeStartObject();
    json.writeArrayFieldStart("traceEvents");
  }

  /** Writes a rank's snapshot; {@code laneOrigin} is time zero on that rank's clock. */
  void writeLane(int laneRank, long laneOrigin, byte[] snapshot) throws IOException {
    rank = laneRank;
    origin = laneOrigin;
    beginEvent("M", "thread_name");
    json.writeObjectFieldStart("args");
    json.writeStringField("name", "rank " + rank);
    json.writeEndObject();
    json.writeEndObject();
    TraceBuffer.replay(snapshot, this);
  }

  @Override
  public void event(String name, long start, long end, Traffic traffic) throws IOException {
    beginEvent("X", name);
    writeMicroseconds("ts", start - origin);
    writeMicroseconds("dur", end - start);
    if (!traffic.isEmpty()) {
      json.writeObjectFieldStart("args");
      traffic.writeFields(json);
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  @Override
  public void dropped(long count, long since) throws IOException {
    beginEvent("i", "trace buffer full");
    writeMicroseconds("ts", since - origin);
    json.writeStringField("s", "t");
    writeDropped("args", count);
    json.writeEndObject();
  }

  /** Ends the document and flushes the stream, which stays open. */
  void finish(long dropped) throws IOException {
    json.writeEndArray();
    writeDropped("otherData", dropped);
    json.writeEndObject();
    json.writeRaw('\n');
    json.close();
  }

  private void beginEvent(String phase, String name) throws IOException {
    json.writeStartObject();
    json.writeStringField("ph", phase);
    json.writeStringField("name", name);
    // Ids start at 1, since Perfetto takes 0 for the kernel's idle thread.
    json.writeNumberField("pid", 1);
    json.writeNumberField("tid", rank + 1);
  }

  /** Exact decimals, so that rounding cannot push an event out of the one around it. */
  private void writeMicroseconds(String field, long nanos) throws IOException {
    json.writeNumberField(field, BigDecimal.valueOf(nanos, 3));
  }

  private void writeDropped(String field, long count) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeNumberField("droppedEvents", count);
    json.writeEndObject();
  }
}
