/* Fill in these functions. README.md says which pixels a polygon gets. */

#include "rasterize.h"

/* Starts a polygon. */
void myBegin(void) {}

/* Sets the colour of the vertices that follow. */
void myColor3f(float r, float g, float b) {}

/* Adds a vertex to the polygon. */
void myVertex2f(float x, float y) {}

/* Ends the polygon: call plot() for each of its pixels. */
void myEnd(void) {}
