#ifndef RASTERIZE_H
#define RASTERIZE_H

/* The driver supplies these. */

/* The canvas in pixels. (0, 0) is the top left pixel, and y grows downward. */
extern int canvas_width, canvas_height;

/* Colours one pixel, with channels from 0 to 1. A pixel outside the canvas is ignored. */
void plot(int x, int y, float r, float g, float b);

/* You write these, in rasterize.c. For each polygon the driver calls myBegin and myColor3f, then
 * a vertex function for each vertex, and last myEnd. */

void myBegin(void);
/* Sets the colour of the vertices that follow. */
void myColor3f(float r, float g, float b);
void myVertex2f(float x, float y);
void myEnd(void);

#endif
