/* Reads a .pgon scene from standard input, hands its polygons to rasterize.c, and writes the
 * picture to standard output as a PPM. Grading replaces this file with a fresh copy. */

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "rasterize.h"

enum { MOST_NUMBERS = 6, LONGEST_SIDE = 16384 };

int canvas_width = 50, canvas_height = 50;

static unsigned char* pixels;
static int line_number;

static void fail(const char* problem) {
  fprintf(stderr, "line %d: %s\n", line_number, problem);
  exit(2);
}

static unsigned char level(float channel) {
  if (!(channel > 0)) return 0;
  return channel < 1 ? (unsigned char)(255 * channel + 0.5) : 255;
}

void plot(int x, int y, float r, float g, float b) {
  if (x < 0 || x >= canvas_width || y < 0 || y >= canvas_height) return;
  unsigned char* pixel = pixels + 3 * ((size_t)y * canvas_width + x);
  pixel[0] = level(r);
  pixel[1] = level(g);
  pixel[2] = level(b);
}

static void read_side(const char* settings, const char* name, int* side) {
  const char* found = strstr(settings, name);
  if (found == NULL) return;
  if (pixels != NULL) fail("the size must come before the first polygon");
  *side = atoi(found + strlen(name));
  if (*side < 1 || *side > LONGEST_SIDE) fail("a side must be from 1 to 16384 pixels");
}

/* Takes the size from a comment such as "# pgon: width=64 height=64". */
static void read_comment(const char* comment) {
  comment += strspn(comment, " \t");
  if (strncmp(comment, "pgon:", 5) != 0) return;
  read_side(comment, "width=", &canvas_width);
  read_side(comment, "height=", &canvas_height);
}

/* Reads the next line that has numbers, and returns how many; 0 at the end of the file. */
static int read_numbers(float numbers[MOST_NUMBERS]) {
  static char* line;
  static size_t capacity;
  int count = 0;
  while (count == 0 && getline(&line, &capacity, stdin) >= 0) {
    char *next = line, *end = NULL, *comment = strchr(line, '#');
    if (++line_number == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0) next += 3;
    if (comment != NULL) {
      read_comment(comment + 1);
      *comment = '\0';
    }
    for (; count < MOST_NUMBERS; ++count, next = end) {
      numbers[count] = strtof(next, &end);
      if (end == next) break;
    }
    if (next[strspn(next, " \t\r\n")] != '\0') fail("expected up to six numbers");
  }
  return count;
}

static void add_vertex(const float* position, int dimensions) {
  if (dimensions != 2) fail("expected a vertex, with or without r g b");
  myVertex2f(position[0], position[1]);
}

static void draw_polygon(int vertices, const float color[3]) {
  int other_color = 0;
  myBegin();
  myColor3f(color[0], color[1], color[2]);
  for (int i = 0; i < vertices; ++i) {
    float numbers[MOST_NUMBERS];
    const int count = read_numbers(numbers);
    const int own_color = count >= 5;
    const float* wanted = own_color ? numbers + count - 3 : color;
    if (own_color || other_color) myColor3f(wanted[0], wanted[1], wanted[2]);
    other_color = own_color;
    add_vertex(numbers, own_color ? count - 3 : count);
  }
  myEnd();
}

int main(void) {
  static const float white[3] = {1, 1, 1};
  /* From here on, printf goes to standard error, so that debugging cannot spoil the picture. */
  FILE* picture = fdopen(dup(STDOUT_FILENO), "wb");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

  float header[MOST_NUMBERS];
  int count = read_numbers(header);
  pixels = calloc((size_t)canvas_width * canvas_height, 3);
  if (picture == NULL || pixels == NULL) fail("cannot make the picture");
  for (; count > 0; count = read_numbers(header)) {
    if (count != 1 && count != 4) fail("expected a number of vertices, with or without r g b");
    draw_polygon((int)header[0], count == 4 ? header + 1 : white);
  }
  fprintf(picture, "P6\n%d %d\n255\n", canvas_width, canvas_height);
  fwrite(pixels, 3, (size_t)canvas_width * canvas_height, picture);
  return fclose(picture) != 0;
}
