package dev.ballast.timers;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The messages that were counted on a timer. */
record Traffic(long messagesSent, long bytesSent, long messagesReceived, long bytesReceived) {
  boolean isEmpty() {
    return (messagesSent | bytesSent | messagesReceived | bytesReceived) == 0;
  }

  Traffic plus(Traffic other) {
    return new Traffic(
        messagesSent + other.messagesSent,
        bytesSent + other.bytesSent,
        messagesReceived + other.messagesReceived,
        bytesReceived + other.bytesReceived);
  }

  void writeFields(JsonGenerator json) throws IOException {
    json.writeNumberField("messagesSent", messagesSent);
    json.writeNumberField("bytesSent", bytesSent);
    json.writeNumberField("messagesReceived", messagesReceived);
    json.writeNumberField("bytesReceived", bytesReceived);
  }

  void write(DataOutput out) throws IOException {
    out.writeLong(messagesSent);
    out.writeLong(bytesSent);
    out.writeLong(messagesReceived);
    out.writeLong(bytesReceived);
  }

  static Traffic read(DataInput in) throws IOException {
    return new Traffic(in.readLong(), in.readLong(), in.readLong(), in.readLong());
  }
}
