// A patch is a grid of biquadratic Bezier pieces. Each row and column of pieces is cut into as many
// steps as keep its facets near the curve, and each step of the grid gives a quadrilateral, or two
// triangles if that is not flat.
#include "compile/maps/geometry/patch_facets.h"

#define LARGEST_ERROR 8.0 // units between a facet and the curve
#define FLAT 0.1

enum { MOST_CUTS = 8 };

// Three by three control points.
typedef struct {
    const Vec3 *corner;
    size_t stride;
    Vec3 offset;
} Piece;

static Vec3 on_curve(Vec3 a, Vec3 b, Vec3 c, double t)
{
    return vec3_between(vec3_between(a, b, t), vec3_between(b, c, t), t);
}

static Vec3 on_piece(const Piece *piece, double across, double down)
{
    Vec3 rows[3];
    for (size_t i = 0; i < 3; i++) {
        const Vec3 *row = piece->corner + i * piece->stride;
        rows[i] = on_curve(row[0], row[1], row[2], across);
    }
    return vec3_add(on_curve(rows[0], rows[1], rows[2], down), piece->offset);
}

// How far a curve strays from its chord.
static double bulge(Vec3 a, Vec3 b, Vec3 c)
{
    const Vec3 chord = vec3_unit(vec3_subtract(c, a));
    const Vec3 out = vec3_subtract(b, a);
    return vec3_length(vec3_along(out, chord, -vec3_dot(out, chord))) / 2;
}

// For `count` curves that lie `between` apart, each with its points `step` apart. All pieces of a
// row or a column are cut alike, so that they meet without cracks.
static int cuts_for(const Vec3 *first, size_t step, size_t between, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        const Vec3 *curve = first + i * between;
        largest = fmax(largest, bulge(curve[0], curve[step], curve[2 * step]));
    }
    return (int)fmax(1, fmin(ceil(sqrt(largest / LARGEST_ERROR)), MOST_CUTS));
}

static bool is_flat_and_convex(const Vec3 *quad)
{
    const Vec3 normal =
        vec3_unit(vec3_cross(vec3_subtract(quad[2], quad[0]), vec3_subtract(quad[3], quad[1])));
    for (size_t i = 0; i < 4; i++) {
        const Vec3 in = vec3_subtract(quad[(i + 1) % 4], quad[i]);
        const Vec3 out = vec3_subtract(quad[(i + 2) % 4], quad[(i + 1) % 4]);
        if (fabs(vec3_dot(in, normal)) > FLAT || vec3_dot(vec3_cross(in, out), normal) <= 0)
            return false;
    }
    return true;
}

static void visit_piece(const Piece *piece, int columns, int rows, FacetVisitor *visit,
                        void *context)
{
    for (int cell = 0; cell < columns * rows; cell++) {
        const int row = cell / columns;
        const double left = (double)(cell % columns) / columns;
        const double right = (double)(cell % columns + 1) / columns;
        const double top = (double)row / rows;
        const double bottom = (double)(row + 1) / rows;
        const Vec3 quad[] = {on_piece(piece, left, top), on_piece(piece, right, top),
                             on_piece(piece, right, bottom), on_piece(piece, left, bottom),
                             on_piece(piece, left, top)};
        if (is_flat_and_convex(quad)) {
            visit(context, quad, 4);
        } else {
            visit(context, quad, 3);
            visit(context, quad + 2, 3);
        }
    }
}

void patch_visit_facets(const Patch *patch, Vec3 offset, FacetVisitor *visit, void *context)
{
    const size_t width = patch->width;
    for (size_t x = 0; x + 2 < width; x += 2) {
        const int columns = cuts_for(patch->points + x, 1, width, patch->height);
        for (size_t y = 0; y + 2 < patch->height; y += 2) {
            const int rows = cuts_for(patch->points + y * width, width, 1, width);
            visit_piece(&(Piece){.corner = patch->points + y * width + x,
                                 .stride = width,
                                 .offset = offset},
                        columns, rows, visit, context);
        }
    }
}
