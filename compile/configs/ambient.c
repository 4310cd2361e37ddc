#include "compile/configs/ambient.h"

#include <math.h>

#include "base/limits.h"
#include "compile/configs/members.h"
#include "compile/configs/stock.h"

static const AmbientKey world_keys[] = {[WORLD_MAX_COST] = {"maxCost", KEY_AMOUNT}};

static const AmbientKey ring_keys[] = {
    [RING_SPAWN_RADIUS] = {"areaSpawnRadius", KEY_AMOUNT},
    [RING_MAX_RADIUS] = {"areaMaxRadius", KEY_AMOUNT},
    [RING_CIRCLE_RADIUS] = {"spawnCircleRadius", KEY_AMOUNT},
    [RING_INTERVAL] = {"spawnInterval", KEY_INTERVAL},
    [RING_SPECIES] = {"Species", KEY_CLASS},
};

static const AmbientKey species_keys[] = {
    [SPECIES_MAX_CIRCLE_COUNT] = {"maxCircleCount", KEY_EXPRESSION},
    [SPECIES_MAX_WORLD_COUNT] = {"maxWorldCount", KEY_COUNT},
    [SPECIES_COST] = {"cost", KEY_AMOUNT},
    [SPECIES_SPAWN_COUNT] = {"spawnCount", KEY_COUNT},
    [SPECIES_GROUP_RADIUS] = {"groupSpawnRadius", KEY_AMOUNT},
    [SPECIES_MIN_ALTITUDE] = {"minAlt", KEY_ALTITUDE},
    [SPECIES_MAX_ALTITUDE] = {"maxAlt", KEY_ALTITUDE},
};

typedef struct {
    ClassTree *tree;
    Arena *arena;
    ConfigExpressions *expressions;
    Diagnostics *diagnostics;
    AmbientWorld *world; // being read
    size_t species_count;
    bool lacks_a_mod; // see requires_unloaded_mod
    Buffer path;
} Reader;

static FieldState judge_number(AmbientKeyKind kind, float value)
{
    if (kind == KEY_ALTITUDE) return isnan(value) ? FIELD_WRONG_TYPE : FIELD_SET;
    if (value < 0) return FIELD_NEGATIVE;
    if (kind == KEY_INTERVAL && value == 0) return FIELD_ZERO;
    return value <= (float)(kind == KEY_COUNT ? LIMIT_COUNT : LIMIT_MAGNITUDE) ? FIELD_SET
                                                                               : FIELD_TOO_LARGE;
}

static FieldState read_value(Reader *r, AmbientKeyKind kind, Found found, float *number)
{
    if (!found.entry) return kind == KEY_ALTITUDE ? FIELD_OMITTED : FIELD_MISSING;
    if ((kind == KEY_CLASS) != (found.class != NULL)) return FIELD_WRONG_TYPE;
    if (kind == KEY_CLASS) return found.class->is_external ? FIELD_MISSING : FIELD_SET;

    const CfgValue *value = &found.entry->value;
    if (value->kind == CFG_ARRAY) return FIELD_WRONG_TYPE;
    if (class_tree_cannot_know(r->tree, value)) return FIELD_UNEVALUATED;
    if (kind == KEY_EXPRESSION) return FIELD_SET;
    return class_tree_number(r->tree, value, number) ? judge_number(kind, *number)
                                                     : FIELD_WRONG_TYPE;
}

static AmbientBlock read_block(Reader *r, const Class *class, const AmbientKey *keys,
                               size_t key_count)
{
    AmbientBlock block = {class, keys, .key_count = key_count};
    for (size_t i = 0; i < key_count; i++) {
        const Found found = class_find(class, str_from(keys[i].name));
        Field *field = &block.fields[i];
        field->entry = found.entry;
        field->state = read_value(r, keys[i].kind, found, &field->value);
    }
    return block;
}

static void require_valid(Reader *r, const AmbientBlock *block)
{
    for (size_t i = 0; i < block->key_count; i++) {
        r->world->is_usable &= block->fields[i].state <= FIELD_OMITTED;
    }
}

// The classes in `class`, its own and inherited. The caller frees the list.
static FoundList classes_in(const Reader *r, const Class *class)
{
    FoundList members = {0};
    class_collect(r->arena->memory, class, &members);
    size_t kept = 0;
    for (size_t i = 0; i < members.count; i++) {
        if (members.items[i].class) members.items[kept++] = members.items[i];
    }
    members.count = kept;
    return members;
}

static void add_path(Reader *r, const AmbientRing *ring, const AmbientSpecies *species)
{
    const Str names[] = {STR("CfgWorlds"), r->world->name,
                         STR("AmbientA3"), class_name(ring->block.class),
                         STR("Species"),   class_name(species->block.class)};
    r->path.count = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        buffer_append(&r->path, names[i]);
        buffer_append(&r->path, STR(" >> "));
    }
    buffer_append(&r->path, STR("maxCircleCount"));
    expressions_add_path(r->expressions, species->max_circle_count, buffer_text(&r->path));
}

static AmbientSpecies read_species(Reader *r, const AmbientRing *ring, const Class *class)
{
    AmbientSpecies species = {.block = read_block(r, class, species_keys, COUNT_OF(species_keys))};
    Field *count = &species.block.fields[SPECIES_MAX_CIRCLE_COUNT];
    if (count->state == FIELD_SET) {
        species.max_circle_count = expressions_add(r->expressions, &count->entry->value,
                                                   r->expressions->ambient_context, r->diagnostics);
        if (species.max_circle_count && species.max_circle_count->is_usable) {
            add_path(r, ring, &species);
        } else {
            count->state = FIELD_BAD_EXPRESSION;
        }
    }
    require_valid(r, &species.block);
    return species;
}

// Cuts a list short at a limit, and reports it there.
static void apply_limit(Reader *r, FoundList *classes, size_t room, const char *what, int limit)
{
    if (classes->count <= room) return;
    diag_report(r->diagnostics, RULE_INPUT_LIMIT, cfg_name(classes->items[room].entry),
                "there are more %s than the limit of %d", what, limit);
    classes->count = room;
    r->world->is_usable = false;
}

static AmbientRing read_ring(Reader *r, const Class *class)
{
    AmbientRing ring = {.block = read_block(r, class, ring_keys, COUNT_OF(ring_keys))};
    require_valid(r, &ring.block);
    if (r->species_count > LIMIT_SPECIES) {
        r->world->is_usable = false;
        return ring;
    }
    FoundList classes = classes_in(r, class_find(class, STR("Species")).class);
    const size_t room = LIMIT_SPECIES - r->species_count;
    r->species_count += classes.count;
    apply_limit(r, &classes, room, "species in all worlds together", LIMIT_SPECIES);

    AmbientSpecies *species = ARENA_ARRAY(r->arena, AmbientSpecies, classes.count);
    for (size_t i = 0; species && i < classes.count; i++) {
        species[ring.species_count++] = read_species(r, &ring, classes.items[i].class);
    }
    ring.species = species;
    VEC_FREE(r->arena->memory, &classes);
    return ring;
}

// Whether a checked addon requires one that is not loaded. The game's own do not count, since the
// worlds that they define are known by name.
static bool requires_unloaded_mod(const ClassTree *tree)
{
    const Class *patches = class_find(&tree->root, STR("CfgPatches")).class;
    for (size_t i = 0; patches && i < patches->member_count; i++) {
        const Class *addon = patches->members[i].class;
        const CfgEntry *list =
            addon && addon->is_touched ? class_find(addon, STR("requiredAddons")).entry : NULL;
        for (size_t j = 0; list && cfg_is_array(list) && j < list->value.length; j++) {
            const CfgValue *item = &list->value.items[j];
            const Str name = cfg_is_text(item) ? cfg_text(item) : STR("");
            if (name.length > 0 && !str_starts_with_nocase(name, STR("A3_")) &&
                !class_find(patches, name).class)
                return true;
        }
    }
    return false;
}

// A terrain's own config names its .wrp file. One that does not, and builds on classes that it
// only declares, may be adding to a world that is defined elsewhere. So may one that does, if it
// requires a mod that is not loaded: patches often state the name again.
static bool may_be_patch(const Reader *r, const Class *world)
{
    if (!world->outer || (r->tree->has_gaps && !class_is_known(world))) return true;
    if (world->is_in_base && members_get(world, STR("worldName"))) return false;
    if (is_stock_world(class_name(world)) || r->lacks_a_mod) return true;
    return !members_get(world, STR("worldName")) && !class_is_known(world);
}

static void read_world(Reader *r, const Class *class, const Class *ambient, AmbientWorld *world)
{
    r->world = world;
    *world = (AmbientWorld){class->outer ? class_name(class) : STR("Unnamed"),
                            read_block(r, ambient, world_keys, COUNT_OF(world_keys)),
                            .may_be_patch = may_be_patch(r, class), .is_usable = true};
    FoundList classes = classes_in(r, ambient);
    apply_limit(r, &classes, LIMIT_RINGS, "rings in one world", LIMIT_RINGS);

    // An empty block is how a terrain does without wildlife.
    Field *max_cost = &world->block.fields[WORLD_MAX_COST];
    if (classes.count == 0 && max_cost->state == FIELD_MISSING && class_is_known(ambient)) {
        max_cost->state = FIELD_OMITTED;
    }
    require_valid(r, &world->block);

    AmbientRing *rings = ARENA_ARRAY(r->arena, AmbientRing, classes.count);
    for (size_t i = 0; rings && i < classes.count; i++) {
        rings[world->ring_count++] = read_ring(r, classes.items[i].class);
    }
    world->rings = rings;
    VEC_FREE(r->arena->memory, &classes);
}

AmbientModel ambient_read(ClassTree *tree, ConfigExpressions *expressions, Diagnostics *diagnostics)
{
    Reader r = {.tree = tree,
                .arena = tree->arena,
                .expressions = expressions,
                .diagnostics = diagnostics,
                .lacks_a_mod = requires_unloaded_mod(tree),
                .path.memory = tree->arena->memory};
    FoundList classes = classes_in(&r, class_find(&tree->root, STR("CfgWorlds")).class);
    // A header that a world includes has its block at the top.
    VEC_PUSH(r.arena->memory, &classes, (Found){.class = &tree->root});
    VEC(AmbientWorld) worlds = {0};
    for (size_t i = 0; i < classes.count; i++) {
        const Class *ambient = class_find(classes.items[i].class, STR("AmbientA3")).class;
        const bool is_wanted =
            classes.items[i].class->outer ? classes.items[i].class->is_touched : worlds.count == 0;
        if (!is_wanted || !ambient || ambient->is_external ||
            !VEC_RESERVE(r.arena->memory, &worlds, 1))
            continue;
        read_world(&r, classes.items[i].class, ambient, &worlds.items[worlds.count++]);
    }
    VEC_FREE(r.arena->memory, &classes);
    buffer_free(&r.path);

    const AmbientWorld *kept = arena_adopt(r.arena, worlds.items);
    return (AmbientModel){kept, kept ? worlds.count : 0};
}
