/* Wrong on purpose: a span keeps the pixel that lies exactly on its right end. */

#include <math.h>

#include "rasterize.h"

static float xs[256], ys[256], red, green, blue;
static int n;

void myBegin(void) {
  n = 0;
}

void myColor3f(float r, float g, float b) {
  red = r, green = g, blue = b;
}

void myVertex2f(float x, float y) {
  xs[n] = x;
  ys[n++] = y;
}

void myEnd(void) {
  for (int y = 0; y < canvas_height; ++y) {
    double crossings[256];
    int count = 0;
    for (int i = 0, j = n - 1; i < n; j = i++) {
      if ((ys[i] <= y) == (ys[j] <= y)) continue;
      const double x = xs[i] + (double)(y - ys[i]) * (xs[j] - xs[i]) / (ys[j] - ys[i]);
      int place = count++;
      for (; place > 0 && crossings[place - 1] > x; --place)
        crossings[place] = crossings[place - 1];
      crossings[place] = x;
    }
    for (int i = 0; i < count; i += 2) {
      for (int x = (int)ceil(crossings[i]); x <= crossings[i + 1]; ++x)
        plot(x, y, red, green, blue);
    }
  }
}
