package dev.ballast.contract.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
  @ParameterizedTest
  @MethodSource("dev.ballast.contract.manual.Page#all")
  void relativeLinksLeadSomewhere(Page page) throws IOException {
    assertThat(brokenLinks(page)).as("broken links in %s", page).isEmpty();
  }

  @Test
  void missingFilesAndHeadingsAreFound(@TempDir Path folder) throws IOException {
    String text =
        """
        # `run`, twice
        # Run twice
        [a](#run-twice) [b](page.md#run-twice-1) [c](#run-twice-2) [d](gone.md) ![e](gone.png)

        <img src="lost.png">
        """;
    assertThat(brokenLinks(Page.read(Files.writeString(folder.resolve("page.md"), text))))
        .containsExactly("#run-twice-2", "gone.md", "gone.png", "lost.png");
  }

  private static List<String> brokenLinks(Page page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (String destination : page.destinations()) {
      URI link = URI.create(destination);
      if (!link.isAbsolute() && !resolves(page.file(), link)) {
        broken.add(destination);
      }
    }
    return broken;
  }

  private static boolean resolves(Path from, URI link) throws IOException {
    Path target = link.getPath().isEmpty() ? from : from.resolveSibling(link.getPath());
    return Files.exists(target)
        && (link.getFragment() == null || Page.read(target).anchors().contains(link.getFragment()));
  }
}
