#include "runtime/groups/formation.h"

#include "base/limits.h"
#include "base/maths.h"
#include "runtime/host.h"
#include "runtime/sections.h"

// Where each pattern puts its slots.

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

// The names and parameters of patterns

#define DEFAULT_SPACING 2.0 // metres
#define RADIUS_PER_SPACING 1.5

typedef struct {
    const char *name;
    FormationKind kind;
    PatrolShape shape;
} BuiltIn;

// A patrol without a shape finds the flock here.
static const BuiltIn built_ins[] = {
    {"line", FORMATION_LINE, SHAPE_COUNT},
    {"wedge", FORMATION_WEDGE, SHAPE_COUNT},
    {"circle", FORMATION_CIRCLE, SHAPE_COUNT},
    {"flock", FORMATION_FLOCK, SHAPE_NONE},
    {"Expansion/Vee", FORMATION_EXPANSION, SHAPE_VEE},
    {"Expansion/InvVee", FORMATION_EXPANSION, SHAPE_INV_VEE},
    {"Expansion/Wall", FORMATION_EXPANSION, SHAPE_WALL},
    {"Expansion/Column", FORMATION_EXPANSION, SHAPE_COLUMN},
    {"Expansion/InvColumn", FORMATION_EXPANSION, SHAPE_INV_COLUMN},
    {"Expansion/File", FORMATION_EXPANSION, SHAPE_FILE},
    {"Expansion/InvFile", FORMATION_EXPANSION, SHAPE_INV_FILE},
    {"Expansion/Circle", FORMATION_EXPANSION, SHAPE_CIRCLE},
    {"Expansion/Star", FORMATION_EXPANSION, SHAPE_STAR},
    {"Expansion/CircleDot", FORMATION_EXPANSION, SHAPE_CIRCLE_DOT},
    {"Expansion/StarDot", FORMATION_EXPANSION, SHAPE_STAR_DOT},
    {"Expansion/RANDOM", FORMATION_EXPANSION, SHAPE_RANDOM},
};

static const char *name_of_shape(PatrolShape shape)
{
    size_t i = 0;
    while (built_ins[i].shape != shape) i++;
    return built_ins[i].name;
}

const char *muster_pattern_name(const muster_bundle *bundle, size_t index)
{
    if (index < COUNT_OF(built_ins)) return built_ins[index].name;
    index -= COUNT_OF(built_ins);
    return bundle && index < bundle->formations.count ? bundle->formations.items[index].name.start
                                                      : NULL;
}

static bool look_up(const muster_bundle *bundle, Str name, Formation *pattern)
{
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        if (!str_is(name, built_ins[i].name)) continue;
        *pattern = (Formation){built_ins[i].kind, built_ins[i].name, .shape = built_ins[i].shape};
        return true;
    }
    for (size_t i = 0; bundle && i < bundle->formations.count; i++) {
        const FormationTable *table = &bundle->formations.items[i];
        if (!str_equal_nocase(name, table->name)) continue;
        *pattern = (Formation){FORMATION_TABLE, table->name.start, .table = table};
        return true;
    }
    return false;
}

muster_pattern muster_pattern_default(void)
{
    return (muster_pattern){.name = "wedge", .scale = 1};
}

static bool is_valid(const muster_pattern *pattern)
{
    const double numbers[] = {pattern->spacing, pattern->depth,     pattern->radius,
                              pattern->scale,   pattern->looseness, pattern->reference_count};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (!(numbers[i] >= 0 && numbers[i] <= LIMIT_MAGNITUDE)) return false;
    }
    return pattern->name != NULL;
}

muster_status formation_resolve(const muster_bundle *bundle, const muster_pattern *given,
                                double metre, Random *random, Formation *pattern)
{
    const muster_pattern host = given ? *given : muster_pattern_default();
    if (!is_valid(&host)) return MUSTER_INVALID_ARGUMENT;
    if (!look_up(bundle, str_from(host.name), pattern)) return MUSTER_NOT_FOUND;
    if (pattern->shape == SHAPE_RANDOM) {
        if (!random) return MUSTER_INVALID_ARGUMENT;
        pattern->shape =
            (PatrolShape)(SHAPE_VEE + random_bits(random) % (SHAPE_RANDOM - SHAPE_VEE));
        pattern->name = name_of_shape(pattern->shape);
    }
    pattern->metre = metre;
    pattern->spacing = host.spacing > 0 ? host.spacing : DEFAULT_SPACING * metre;
    pattern->depth = host.depth > 0 ? host.depth : pattern->spacing;
    pattern->radius = host.radius > 0 ? host.radius : RADIUS_PER_SPACING * pattern->spacing;
    pattern->scale = host.scale;
    pattern->looseness = host.looseness;
    pattern->reference_count = host.reference_count;
    return MUSTER_OK;
}

Formation formation_of_patrol(PatrolShape shape, double scale)
{
    return (Formation){.kind = shape == SHAPE_NONE ? FORMATION_FLOCK : FORMATION_EXPANSION,
                       .name = name_of_shape(shape),
                       .shape = shape,
                       .metre = 1,
                       .spacing = DEFAULT_SPACING,
                       .scale = scale};
}

muster_status muster_bundle_patrol_pattern(const muster_bundle *bundle, uint32_t index,
                                           muster_pattern *pattern)
{
    if (!bundle || !pattern) return MUSTER_INVALID_ARGUMENT;
    for (size_t i = 0; bundle->patrols && i < bundle->patrols->patrol_count; i++) {
        const PatrolTable *patrol = &bundle->patrols->patrols[i];
        if (patrol->index != index) continue;
        pattern->name = name_of_shape(patrol->shape);
        pattern->scale = (double)patrol->formation_scale;
        pattern->looseness = (double)patrol->formation_looseness;
        return MUSTER_OK;
    }
    return MUSTER_NOT_FOUND;
}

muster_status muster_pattern_slots(const muster_bundle *bundle, const muster_pattern *pattern,
                                   size_t count, muster_vector *offsets)
{
    if (count > 0 && !offsets) return MUSTER_INVALID_ARGUMENT;
    if (count > LIMIT_GROUP_MEMBERS) return MUSTER_LIMIT_REACHED;
    Formation resolved;
    const muster_status status = formation_resolve(bundle, pattern, 1, NULL, &resolved);
    if (status == MUSTER_OK) formation_lay(&resolved, count, offsets);
    return status;
}

// Reads the formations section of a bundle.

enum { ENTRY_BYTES = 16, SMALLEST_FORMATION = 9 + ENTRY_BYTES };

static const char *load_formation(muster_bundle *bundle, ByteReader *reader, FormationTable *table)
{
    table->name = bytes_string(reader);
    table->fixed_count = bytes_u32(reader);
    FormationEntry *entries =
        LOAD_ARRAY(bundle, reader, FormationEntry, ENTRY_BYTES, &table->entry_count);
    table->entries = entries;
    if (table->fixed_count >= table->entry_count) return "a formation has nothing to repeat";

    for (size_t i = 0; i < table->entry_count; i++) {
        FormationEntry *entry = &entries[i];
        entry->reference = (int32_t)bytes_u32(reader);
        entry->right = bytes_f32(reader);
        entry->ahead = bytes_f32(reader);
        entry->watch = bytes_f32(reader);
        if (!is_amount(fabsf(entry->right)) || !is_amount(fabsf(entry->ahead)) ||
            !is_amount(fabsf(entry->watch)) || !formation_refers_back(table, i)) {
            return "a formation's entry is out of range";
        }
    }
    return NULL;
}

const char *load_formations(muster_bundle *bundle, ByteReader *reader)
{
    FormationTable *tables =
        LOAD_ARRAY(bundle, reader, FormationTable, SMALLEST_FORMATION, &bundle->formations.count);
    bundle->formations.items = tables;
    const char *fault = NULL;
    for (size_t i = 0; i < bundle->formations.count && !fault; i++)
        fault = load_formation(bundle, reader, &tables[i]);
    return fault;
}
