package dev.ballast.mesh.vtk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ballast.mesh.input.BulkInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The JDK's streaming parser, with no DTDs and no external entities. */
final class Xml {
  /** Carries the parser's exception through a stream. */
  static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;
    final XMLStreamException parsing;

    Fault(XMLStreamException parsing) {
      super(parsing);
      this.parsing = parsing;
    }
  }

  private Xml() {}

  /** Bytes that are not UTF-8 are replaced, since the parser would print its own complaint. */
  static XMLStreamReader open(InputStream in) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    return factory.createXMLStreamReader(new InputStreamReader(in, UTF_8));
  }

  /**
   * Returns the text of the element that has just started, up to its first child or its end, as
   * ASCII. It leaves the parser there.
   */
  static InputStream text(XMLStreamReader xml) {
    return new BulkInputStream() {
      private int position;
      private int end;
      private boolean done;

      @Override
      public int read(byte[] into, int at, int most) {
        while (position == end && !done) {
          advance();
        }
        int count = Math.min(most, end - position);
        char[] chars = count > 0 ? xml.getTextCharacters() : new char[0];
        for (int i = 0; i < count; i++) {
          into[at + i] = (byte) Math.min(chars[position++], 0xff);
        }
        return count == 0 && most > 0 ? -1 : count;
      }

      private void advance() {
        try {
          xml.next();
        } catch (XMLStreamException e) {
          throw new Fault(e);
        }
        done = xml.isStartElement() || xml.isEndElement();
        position = xml.isCharacters() ? xml.getTextStart() : 0;
        end = xml.isCharacters() ? position + xml.getTextLength() : 0;
      }
    };
  }
}
