package dev.ballast.mesh.gmsh;

import dev.ballast.mesh.files.SharedFiles;
import dev.ballast.mesh.input.Reading;
import dev.ballast.mesh.input.TextScanner;
import java.io.IOException;

/** The numbers of an ASCII Gmsh file. Blank lines and comments may stand between records. */
final class GmshTextFields implements GmshFields {
  private static final int DIGIT_AND_SEPARATOR = 2;

  private final TextScanner text;

  GmshTextFields(TextScanner text) {
    this.text = text;
  }

  @Override
  public void startData() throws IOException {
    text.endLineOrComment();
  }

  @Override
  public void startRecord() throws IOException {
    text.skipComments();
  }

  @Override
  public void startRecordInSection() throws IOException {
    if (!text.skipComments() || text.peek() == '$') {
      throw text.error("the section ends early");
    }
  }

  @Override
  public void endRecord() throws IOException {
    text.endLineOrComment();
  }

  @Override
  public void forEachRecord(Reading reading, long count, int bytesEach, SharedFiles.Step record)
      throws IOException {
    reading.lines(text, count, GmshFields.repeating(record));
  }

  @Override
  public long nextSize(String what) throws IOException {
    return text.nextNatural(what);
  }

  @Override
  public int nextNatural(String what) throws IOException {
    return text.nextNaturalInt(what);
  }

  @Override
  public int nextInteger(String what) throws IOException {
    return text.nextInteger(what);
  }

  @Override
  public void skipReal(String what) throws IOException {
    text.skipWord(what);
  }

  @Override
  public double nextReal(String what) throws IOException {
    return text.nextDouble(what);
  }

  @Override
  public int leastBytes(int sizes, int reals) {
    return DIGIT_AND_SEPARATOR * (sizes + reals);
  }
}
