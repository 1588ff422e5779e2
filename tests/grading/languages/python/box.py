"""Draws "box X0 Y0 X1 Y1" as a binary PPM."""
import sys

x0, y0, x1, y1 = map(int, open(sys.argv[1]).read().split()[1:])
reds = [255 * (x0 <= x < x1 and y0 <= y < y1) for y in range(6) for x in range(8)]
with open("my picture.ppm", "wb") as out:
    out.write(b"P6 8 6 255\n" + b"".join(bytes([red, 0, 0]) for red in reds))
