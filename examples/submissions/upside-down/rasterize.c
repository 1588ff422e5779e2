/* Wrong on purpose: it tests each pixel rightly, but takes y to grow upward. */

#include "rasterize.h"

static struct {
  double x, y;
} corner[256];
static int corners;
static float rgb[3];

static int is_inside(double x, double y) {
  int inside = 0;
  for (int a = 0, b = corners - 1; a < corners; b = a++) {
    if ((corner[a].y > y) == (corner[b].y > y)) continue;
    const double slope = (corner[b].x - corner[a].x) / (corner[b].y - corner[a].y);
    inside ^= corner[a].x + (y - corner[a].y) * slope <= x;
  }
  return inside;
}

void myColor3f(float r, float g, float b) {
  rgb[0] = r;
  rgb[1] = g;
  rgb[2] = b;
}

void myBegin(void) {
  corners = 0;
}

void myVertex2f(float x, float y) {
  corner[corners].x = x;
  corner[corners].y = y;
  ++corners;
}

void myEnd(void) {
  for (int y = 0; y < canvas_height; ++y) {
    for (int x = 0; x < canvas_width; ++x) {
      if (is_inside(x, y)) plot(x, canvas_height - 1 - y, rgb[0], rgb[1], rgb[2]);
    }
  }
}
