CFLAGS = -O2 -g -Wall

rasterize: driver.c rasterize.c rasterize.h
	$(CC) $(CFLAGS) -o $@ driver.c rasterize.c -lm
