// The names and parameters of patterns. formation_shapes.c has their geometry.
#include "runtime/groups/formation.h"

#include "base/limits.h"
#include "runtime/host.h"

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
