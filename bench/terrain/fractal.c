// Octaves of smooth noise, each half as wide as the one before and about half as high.
#include "bench/terrain/fractal.h"

#include "base/random.h"
#include "bench/harness.h"

enum { WIDEST_OCTAVE = 512, NARROWEST_OCTAVE = 2 };

#define MEAN_HEIGHT 230.0
#define FIRST_AMPLITUDE 330.0
#define PERSISTENCE 0.55

static double lattice(uint32_t octave, uint32_t x, uint32_t y)
{
    return 2 * (double)random_draw(octave, y * (FRACTAL_SIDE + 1) + x) - 1;
}

static double eased(uint32_t offset, uint32_t width)
{
    const double share = (double)offset / width;
    return share * share * (3 - 2 * share);
}

static void add_octave(double *heights, uint32_t y, uint32_t width, double amplitude)
{
    const uint32_t row = y / width;
    const double north = eased(y % width, width);
    double edges[FRACTAL_SIDE / NARROWEST_OCTAVE + 1];
    for (uint32_t i = 0; i <= FRACTAL_SIDE / width; i++)
        edges[i] = lattice(width, i, row) * (1 - north) + lattice(width, i, row + 1) * north;
    for (uint32_t x = 0; x < FRACTAL_SIDE; x++) {
        const double *edge = &edges[x / width];
        heights[x] += amplitude * (edge[0] + (edge[1] - edge[0]) * eased(x % width, width));
    }
}

void fractal_write(const char *path)
{
    FILE *file = bench_create(path);
    fprintf(file,
            "ncols %d\nnrows %d\nxllcorner 200000\nyllcorner 0\ncellsize 7.5\nNODATA_value -9999\n",
            FRACTAL_SIDE, FRACTAL_SIDE);
    for (uint32_t y = 0; y < FRACTAL_SIDE; y++) {
        double heights[FRACTAL_SIDE] = {0};
        double amplitude = FIRST_AMPLITUDE;
        for (uint32_t width = WIDEST_OCTAVE; width >= NARROWEST_OCTAVE; width /= 2) {
            add_octave(heights, y, width, amplitude);
            amplitude *= PERSISTENCE;
        }
        for (uint32_t x = 0; x < FRACTAL_SIDE; x++)
            fprintf(file, "%.2f%c", MEAN_HEIGHT + heights[x], x + 1 < FRACTAL_SIDE ? ' ' : '\n');
    }
    if (fclose(file) != 0) bench_fail("cannot write %s", path);
}
