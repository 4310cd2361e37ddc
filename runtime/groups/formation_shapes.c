// Where each pattern puts its slots.
#include "base/maths.h"
#include "runtime/groups/formation.h"

#define FULL_TURN 360.0

// A sunflower's seeds are a golden angle apart, and at this radius about one spacing.
#define GOLDEN_ANGLE 137.50776405003785
#define SEED_RADIUS 0.6

// Expansion's own numbers, in metres.
#define GRID 2.0
#define RING_RADIUS_PER_MEMBER 0.4502
#define SMALLEST_RING 2.0
#define SMALLEST_DOTTED_STAR 4.0

static Vec2 at_angle(double degrees, double radius)
{
    return (Vec2){radius * maths_cos(degrees), radius * maths_sin(degrees)};
}

// Slots 1 and 2 make the first row, 3 and 4 the second.
static double row_of(size_t slot)
{
    const size_t row = (slot + 1) / 2;
    return (double)row;
}

static Vec2 expansion_ring(PatrolShape shape, size_t slot, size_t count, double scale)
{
    const bool has_dot = shape == SHAPE_CIRCLE_DOT || shape == SHAPE_STAR_DOT;
    const bool is_star = shape == SHAPE_STAR || shape == SHAPE_STAR_DOT;
    const double on_ring = (double)(count - has_dot);
    const double radius = greater(RING_RADIUS_PER_MEMBER * on_ring,
                                  shape == SHAPE_STAR_DOT ? SMALLEST_DOTTED_STAR : SMALLEST_RING);
    const double reach = radius * scale * (is_star && slot % 2 == 1 ? 0.5 : 1);
    const double angle = FULL_TURN / on_ring * (double)slot;
    return (Vec2){reach * maths_sin(angle), (has_dot ? 0 : radius) - reach * maths_cos(angle)};
}

// In metres. The mod does not scale a column's width, nor how far a ring's centre is behind.
static Vec2 expansion_slot(PatrolShape shape, size_t slot, size_t count, double scale)
{
    if (slot == 0) return (Vec2){0, 0};
    const double side = slot % 2 == 0 ? 1 : -1;
    const double row = GRID * row_of(slot) * scale;
    const double place = GRID * (double)slot * scale;
    switch (shape) {
    case SHAPE_VEE: return (Vec2){side * row, row};
    case SHAPE_INV_VEE: return (Vec2){side * row, -row};
    case SHAPE_WALL: return (Vec2){side * row, 0};
    case SHAPE_COLUMN: return (Vec2){side * GRID, row};
    case SHAPE_INV_COLUMN: return (Vec2){side * GRID, -row};
    case SHAPE_FILE: return (Vec2){0, place};
    case SHAPE_INV_FILE: return (Vec2){0, -place};
    default: return expansion_ring(shape, slot, count, scale);
    }
}

// `earlier` has the slots before this one.
static Vec2 table_slot(const Formation *pattern, size_t slot, const Vec2 *earlier)
{
    const FormationTable *table = pattern->table;
    const FormationEntry *entry = &table->entries[formation_entry_of(table, slot)];
    const int64_t referred = formation_referred_slot(table, slot);
    const Vec2 from = referred == FORMATION_ORIGIN ? (Vec2){0, 0} : earlier[referred];
    return (Vec2){from.x + (double)entry->right * pattern->spacing,
                  from.y - (double)entry->ahead * pattern->depth};
}

static Vec2 plain_slot(const Formation *pattern, size_t slot, size_t count, const Vec2 *earlier)
{
    const double i = (double)slot;
    const double n = (double)count;
    const double row = row_of(slot);
    switch (pattern->kind) {
    case FORMATION_LINE: return (Vec2){(i - (n - 1) / 2) * pattern->spacing, 0};
    case FORMATION_WEDGE:
        return (Vec2){(slot % 2 == 1 ? row : -row) * pattern->spacing / 2, row * pattern->depth};
    case FORMATION_CIRCLE: return at_angle(FULL_TURN * i / n, pattern->radius);
    case FORMATION_FLOCK:
        return at_angle(GOLDEN_ANGLE * i, SEED_RADIUS * pattern->spacing * sqrt(i));
    case FORMATION_EXPANSION:
        return vec2_scale(expansion_slot(pattern->shape, slot, count, pattern->scale),
                          pattern->metre);
    default: return table_slot(pattern, slot, earlier);
    }
}

void formation_lay(const Formation *pattern, size_t count, Vec2 *offsets)
{
    if (count == 0) return;
    for (size_t i = 0; i < count; i++) offsets[i] = plain_slot(pattern, i, count, offsets);

    const Vec2 origin = pattern->kind == FORMATION_TABLE ? offsets[0] : (Vec2){0, 0};
    double factor = pattern->kind == FORMATION_EXPANSION ? 1 : pattern->scale;
    if (pattern->reference_count > 0) factor *= sqrt(pattern->reference_count / (double)count);
    for (size_t i = 0; i < count; i++) // adding to 0 also turns -0 into 0
        offsets[i] = vec2_along((Vec2){0, 0}, vec2_subtract(offsets[i], origin), factor);
}

Vec2 formation_watch(const Formation *pattern, size_t slot)
{
    if (pattern->kind != FORMATION_TABLE) return (Vec2){0, -1};
    const FormationTable *table = pattern->table;
    const double radians = (double)table->entries[formation_entry_of(table, slot)].watch;
    const double degrees = radians * (FULL_TURN / 2 / MATHS_PI);
    return (Vec2){maths_sin(degrees), -maths_cos(degrees)};
}
