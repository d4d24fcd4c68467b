package dev.ballast.cli.view;

import dev.ballast.mesh.Dataset;
import dev.ballast.mesh.Mesh;
import dev.ballast.mesh.ObjectSet;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javax.imageio.IIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A picture of a partition. It is drawn sample by sample, and needs no display and no fonts. */
public final class Picture {
  private static final int BACKGROUND = 0xFFFFFF;

  /** The light that is left on the line round a part. */
  private static final float BORDER_LIGHT = 0.42f;

  /** A step in depth, in samples, that can only be one surface passing before another. */
  private static final float CLIFF = 40;

  /** Deflate's level 2, whose files are an eighth larger than the usual ones. */
  private static final float QUICK_DEFLATE = 0.75f;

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
    // Loading the image library takes about as long as the drawing, and needs another core.
    CompletableFuture<ImageWriter> loading =
        CompletableFuture.supplyAsync(() -> ImageIO.getImageWritersByFormatName("png").next());
    BufferedImage image = new Picture(data, parts).toImage();
    try (ImageOutputStream png = new MemoryCacheImageOutputStream(out)) {
      ImageWriter writer = loading.join();
      writer.setOutput(png);
      ImageWriteParam quick = writer.getDefaultWriteParam();
      quick.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      quick.setCompressionQuality(QUICK_DEFLATE);
      writer.write(null, new IIOImage(image, null, null), quick);
    } catch (IIOException wrapped) {
      // Its own message would not tell a full disk from any other failure.
      throw wrapped.getCause() instanceof IOException cause ? cause : wrapped;
    }
  }

  private BufferedImage toImage() {
    int width = canvas.width / Canvas.SAMPLES;
    int height = canvas.height / Canvas.SAMPLES;
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    int[] pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    IntStream.range(0, height)
        .parallel()
        .forEach(
            y -> {
              for (int x = 0; x < width; x++) {
                pixels[y * width + x] = pixel(Canvas.SAMPLES * (y * canvas.width + x));
              }
            });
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
        int mark = canvas.mark(sample);
        int colour = mark == Canvas.NOTHING ? BACKGROUND : colours[canvas.partOf(mark)];
        float light = mark == Canvas.NOTHING ? 1 : light(sample, mark);
        red += light * (colour >> 16 & 0xFF);
        green += light * (colour >> 8 & 0xFF);
        blue += light * (colour & 0xFF);
      }
    }
    return mean(red) << 16 | mean(green) << 8 | mean(blue);
  }

  private static int mean(float sum) {
    return Math.min((int) (sum / (Canvas.SAMPLES * Canvas.SAMPLES) + 0.5f), 0xFF);
  }

  /** The camera's margin gives every drawn sample four neighbours. */
  private float light(int sample, int mark) {
    int right = sample + 1;
    int below = sample + canvas.width;
    int left = sample - 1;
    int above = sample - canvas.width;
    float light = canvas.lightOf(mark);
    boolean endsRight = mark != canvas.mark(right);
    boolean endsBelow = mark != canvas.mark(below);
    if (hasBorders
        && ((endsRight && isBorder(sample, right))
            || (endsBelow && isBorder(sample, below))
            || (mark != canvas.mark(left) && isBorder(sample, left))
            || (mark != canvas.mark(above) && isBorder(sample, above)))) {
      return light * BORDER_LIGHT;
    }
    return endsRight || endsBelow ? light * (1 - canvas.outlineOf(mark)) : light;
  }

  private boolean isBorder(int sample, int other) {
    return canvas.partOf(canvas.mark(sample)) != canvas.partOf(canvas.mark(other))
        || Math.abs(canvas.depth(sample) - canvas.depth(other)) > CLIFF;
  }
}
