package dev.ballast.contract.manual;

import dev.ballast.contract.Fork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown file. */
record Page(Path file, Node document) {
  private static final Pattern HTML_DESTINATION = Pattern.compile("(?:src|href)=\"([^\"]*)\"");

  /** A fenced block of code, named by its file and line. */
  record Block(String place, String code) {
    @Override
    public String toString() {
      return place;
    }
  }

  static Page read(Path file) throws IOException {
    Parser parser = Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
    return new Page(file, parser.parse(Files.readString(file)));
  }

  /** Returns the pages at the checkout's root, in docs and in benchmarks. */
  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>();
    for (String folder : List.of("", "docs", "benchmarks")) {
      try (Stream<Path> files = Files.list(Fork.ROOT.resolve(folder))) {
        for (Path file : files.filter(f -> f.toString().endsWith(".md")).sorted().toList()) {
          pages.add(read(file));
        }
      }
    }
    return pages;
  }

  List<Block> blocks(String language) {
    return within(document, FencedCodeBlock.class)
        .filter(block -> block.getInfo().split(" ", 2)[0].equalsIgnoreCase(language))
        .map(block -> new Block(this + ":" + line(block), block.getLiteral()))
        .toList();
  }

  /** Returns where its links and pictures point. */
  List<String> destinations() {
    return Stream.of(
            within(document, Link.class).map(Link::getDestination),
            within(document, Image.class).map(Image::getDestination),
            within(document, HtmlBlock.class).flatMap(html -> destinations(html.getLiteral())),
            within(document, HtmlInline.class).flatMap(html -> destinations(html.getLiteral())))
        .flatMap(destinations -> destinations)
        .toList();
  }

  /** Returns its headings' anchors, as GitHub makes them. */
  Set<String> anchors() {
    Set<String> anchors = new HashSet<>();
    for (Heading heading : within(document, Heading.class).toList()) {
      String plain =
          text(heading).toLowerCase(Locale.ROOT).replaceAll("(?U)[^\\w -]", "").replace(' ', '-');
      String anchor = plain;
      for (int repeat = 1; !anchors.add(anchor); repeat++) {
        anchor = plain + "-" + repeat;
      }
    }
    return anchors;
  }

  @Override
  public String toString() {
    return Fork.ROOT.relativize(file).toString();
  }

  private static Stream<String> destinations(String html) {
    return HTML_DESTINATION.matcher(html).results().map(match -> match.group(1));
  }

  private static int line(Node block) {
    return block.getSourceSpans().get(0).getLineIndex() + 1;
  }

  private static String text(Heading heading) {
    StringBuilder text = new StringBuilder();
    for (Node node : within(heading, Node.class).toList()) {
      if (node instanceof Text words) {
        text.append(words.getLiteral());
      } else if (node instanceof Code code) {
        text.append(code.getLiteral());
      }
    }
    return text.toString();
  }

  private static <T> Stream<T> within(Node parent, Class<T> kind) {
    return Stream.iterate(parent.getFirstChild(), node -> node != null, Node::getNext)
        .flatMap(child -> Stream.concat(Stream.of(child), within(child, Node.class)))
        .filter(kind::isInstance)
        .map(kind::cast);
  }
}
