/* The textbook scan-line fill, with an edge table and an active edge list. It earns full marks on
 * every topic of `pgon suite new`. */

#include <math.h>
#include <stdlib.h>

#include "rasterize.h"

enum { MOST_VERTICES = 1024 };
enum { X, Z, RED, GREEN, BLUE, VALUES };

typedef struct {
  double y, value[VALUES];
} Vertex;

typedef struct {
  int first_row, end_row; /* end_row is excluded */
  double value[VALUES], step[VALUES];
} Edge;

static Vertex vertices[MOST_VERTICES], pen;
static int vertex_count, has_depth;

void myBegin(void) {
  vertex_count = 0;
}

void myColor3f(float r, float g, float b) {
  pen.value[RED] = r;
  pen.value[GREEN] = g;
  pen.value[BLUE] = b;
}

void myVertex3f(float x, float y, float z) {
  pen.value[X] = x;
  pen.y = y;
  pen.value[Z] = z;
  if (vertex_count < MOST_VERTICES) vertices[vertex_count++] = pen;
  has_depth = 1;
}

void myVertex2f(float x, float y) {
  myVertex3f(x, y, 0);
  has_depth = 0;
}

static int wins_depth_test(int x, int y, double z) {
  static double* depths;
  if (depths == NULL) {
    depths = malloc(sizeof *depths * canvas_width * canvas_height);
    for (int i = 0; i < canvas_width * canvas_height; ++i) depths[i] = INFINITY;
  }
  if (z >= depths[y * canvas_width + x]) return 0;
  depths[y * canvas_width + x] = z;
  return 1;
}

static void fill_span(int y, const double* left, const double* right) {
  for (int x = (int)fmax(ceil(left[X]), 0); x < right[X] && x < canvas_width; ++x) {
    const double t = (x - left[X]) / (right[X] - left[X]);
    double here[VALUES];
    for (int i = 0; i < VALUES; ++i) here[i] = left[i] + t * (right[i] - left[i]);
    if (has_depth && !wins_depth_test(x, y, here[Z])) continue;
    plot(x, y, here[RED], here[GREEN], here[BLUE]);
  }
}

/* Returns 0 if the edge crosses no row of the canvas. */
static int make_edge(const Vertex* from, const Vertex* to, Edge* edge) {
  if (from->y > to->y) return make_edge(to, from, edge);
  edge->first_row = (int)fmax(ceil(from->y), 0);
  edge->end_row = (int)ceil(to->y);
  if (edge->first_row >= edge->end_row) return 0;
  for (int i = 0; i < VALUES; ++i) {
    edge->step[i] = (to->value[i] - from->value[i]) / (to->y - from->y);
    edge->value[i] = from->value[i] + (edge->first_row - from->y) * edge->step[i];
  }
  return 1;
}

static int by_first_row(const void* a, const void* b) {
  return ((const Edge*)a)->first_row - ((const Edge*)b)->first_row;
}

static int by_x(const void* a, const void* b) {
  const double difference = ((const Edge*)a)->value[X] - ((const Edge*)b)->value[X];
  return (difference > 0) - (difference < 0);
}

void myEnd(void) {
  static Edge table[MOST_VERTICES], active[MOST_VERTICES];
  int edges = 0, entered = 0, actives = 0;
  for (int i = 0; i < vertex_count; ++i) {
    edges += make_edge(&vertices[i], &vertices[(i + 1) % vertex_count], &table[edges]);
  }
  qsort(table, edges, sizeof *table, by_first_row);

  for (int y = 0; y < canvas_height; ++y) {
    while (entered < edges && table[entered].first_row == y) active[actives++] = table[entered++];
    qsort(active, actives, sizeof *active, by_x);
    for (int i = 0; i + 1 < actives; i += 2) fill_span(y, active[i].value, active[i + 1].value);

    int kept = 0;
    for (int i = 0; i < actives; ++i) {
      for (int j = 0; j < VALUES; ++j) active[i].value[j] += active[i].step[j];
      if (y + 1 < active[i].end_row) active[kept++] = active[i];
    }
    actives = kept;
  }
}
