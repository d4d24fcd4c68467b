package dev.ballast.cli.view;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A picture of a partition. It is drawn sample by sample, and needs no display and no fonts. */
public final class Picture {
  private static final int BACKGROUND = 0xFFFFFF;

  /** The light that is left on the line round a part. */
  private static final float BORDER_LIGHT = 0.42f;

  /** A step in depth, in samples, that can only be one surface passing before another. */
  private static final float CLIFF = 40;

  private final Canvas canvas;
  private final int[] colours;
  private final boolean hasBorders;

  private Picture(Dataset data, int[] parts) {
    canvas =
        data instanceof Mesh mesh
            ? MeshDrawing.draw(mesh, parts)
            : PointDrawing.draw((ObjectSet) data, parts);
    colours = Colouring.of(canvas, Arrays.stream(parts).max().orElse(0) + 1);
    hasBorders = data instanceof Mesh;
  }

  /** Writes a PNG of a whole mesh, or of a whole file's objects, which must have coordinates. */
  public static void write(Dataset data, int[] parts, OutputStream out) throws IOException {
    try (ImageOutputStream png = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(new Picture(data, parts).toImage(), "png", png);
    } catch (IIOException wrapped) {
      // Its own message would not tell a full disk from any other failure.
      throw wrapped.getCause() instanceof IOException cause ? cause : wrapped;
    }
  }

  private BufferedImage toImage() {
    int width = canvas.width / Canvas.SAMPLES;
    int height = canvas.height / Canvas.SAMPLES;
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    int[] row = new int[width];
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        row[x] = pixel(Canvas.SAMPLES * (y * canvas.width + x));
      }
      image.getRaster().setDataElements(0, y, width, 1, row);
    }
    return image;
  }

  /** Returns the mean colour of a square of samples. */
  private int pixel(int first) {
    float red = 0;
    float green = 0;
    float blue = 0;
    for (int y = 0; y < Canvas.SAMPLES; y++) {
      for (int x = 0; x < Canvas.SAMPLES; x++) {
        int sample = first + y * canvas.width + x;
        int part = canvas.part(sample);
        int colour = part == Canvas.NOTHING ? BACKGROUND : colours[part];
        float light = part == Canvas.NOTHING ? 1 : light(sample);
        red += light * (colour >> 16 & 0xFF);
        green += light * (colour >> 8 & 0xFF);
        blue += light * (colour & 0xFF);
      }
    }
    return mean(red) << 16 | mean(green) << 8 | mean(blue);
  }

  private static int mean(float sum) {
    return Math.min(Math.round(sum / (Canvas.SAMPLES * Canvas.SAMPLES)), 0xFF);
  }

  /** The camera's margin gives every drawn sample four neighbours. */
  private float light(int sample) {
    int right = sample + 1;
    int below = sample + canvas.width;
    float light = canvas.light(sample);
    if (hasBorders
        && (isBorder(sample, right)
            || isBorder(sample, below)
            || isBorder(sample, sample - 1)
            || isBorder(sample, sample - canvas.width))) {
      return light * BORDER_LIGHT;
    }
    int mark = canvas.mark(sample);
    boolean onOutline = mark != canvas.mark(right) || mark != canvas.mark(below);
    return onOutline ? light * (1 - canvas.outline(sample)) : light;
  }

  private boolean isBorder(int sample, int other) {
    return canvas.mark(sample) != canvas.mark(other)
        && (canvas.part(sample) != canvas.part(other)
            || Math.abs(canvas.depth(sample) - canvas.depth(other)) > CLIFF);
  }
}
