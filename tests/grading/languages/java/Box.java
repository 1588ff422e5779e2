import java.awt.image.BufferedImage;
import java.io.File;
import java.util.Scanner;
import javax.imageio.ImageIO;

/** Draws "box X0 Y0 X1 Y1" as a PNG. */
public class Box {
  public static void main(String[] words) throws Exception {
    Scanner in = new Scanner(new File(words[0])).skip("box");
    int x0 = in.nextInt(), y0 = in.nextInt(), x1 = in.nextInt(), y1 = in.nextInt();
    BufferedImage image = new BufferedImage(8, 6, BufferedImage.TYPE_INT_RGB);
    for (int y = y0; y < y1; ++y) {
      for (int x = x0; x < x1; ++x) image.setRGB(x, y, 0xff0000);
    }
    ImageIO.write(image, "png", new File("Result.png"));
  }
}
