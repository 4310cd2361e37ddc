// A made-up heightmap of the size of a large island's.
#ifndef BENCH_TERRAIN_FRACTAL_H
#define BENCH_TERRAIN_FRACTAL_H

enum { FRACTAL_SIDE = 4096 };

// Writes an ESRI grid, always the same. Lakes and cliffs leave four fifths of it walkable.
void fractal_write(const char *path);

#endif
