/* Wrong on purpose: it fills triangles from the first vertex, which suits only convex polygons. */

#include "rasterize.h"

typedef struct {
  double x, y;
} Point;

static Point first, previous;
static int seen;
static float color_r, color_g, color_b;

/* The edge function, with the top-left rule where it is zero. */
static int owns(Point a, Point b, int x, int y) {
  const double side = (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  return side != 0 ? side > 0 : b.y < a.y || (b.y == a.y && b.x > a.x);
}

static void fill_triangle(Point a, Point b, Point c) {
  if ((b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x)) {
    fill_triangle(a, c, b);
    return;
  }
  for (int i = 0; i < canvas_width * canvas_height; ++i) {
    const int x = i % canvas_width, y = i / canvas_width;
    if (owns(a, b, x, y) && owns(b, c, x, y) && owns(c, a, x, y)) {
      plot(x, y, color_r, color_g, color_b);
    }
  }
}

void myBegin(void) {
  seen = 0;
}

void myVertex2f(float x, float y) {
  const Point point = {x, y};
  if (seen == 0) first = point;
  if (++seen >= 3) fill_triangle(first, previous, point);
  previous = point;
}

void myColor3f(float r, float g, float b) {
  color_r = r;
  color_g = g;
  color_b = b;
}

void myEnd(void) {}
