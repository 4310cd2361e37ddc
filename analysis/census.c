#include "analysis/census.h"

#include "base/limits.h"
#include "compile/configs/ambient.h"
#include "eval/codegen.h"
#include "eval/vm.h"
#include "runtime/wildlife/spawner.h"

const char *const stock_place_names[] = {"meadow",      "forest",   "town", "coast",
                                         "shallow-sea", "deep-sea", NULL};

// By day all variables of the weather are 0. The others are named after the one that is then 1.
const char *const condition_names[] = {"day", "night", "rain", NULL};

// clang-format off
static const struct {
    const char *name;
    float values[STOCK_PLACE_COUNT];
} ground[] = {
    //              meadow forest town coast shallow deep
    {"meadow",     {1,     0,     0,   0.5F, 0,      0}},
    {"trees",      {0,     1,     0,   0,    0,      0}},
    {"forest",     {0,     1,     0,   0,    0,      0}},
    {"houses",     {0,     0,     1,   0,    0,      0}},
    {"hills",      {0,     0,     0,   0,    0,      0}},
    {"coast",      {0,     0,     0,   1,    0,      0}},
    {"sea",        {0,     0,     0,   0.5F, 1,      1}},
    {"waterDepth", {0,     0,     0,   0,    5,      50}},
};
// clang-format on

Bindings stock_place_bindings(Arena *arena, size_t place)
{
    Binding *items = ARENA_ARRAY(arena, Binding, COUNT_OF(ground));
    for (size_t i = 0; items && i < COUNT_OF(ground); i++) {
        const double value = (double)ground[i].values[place];
        items[i] = (Binding){.kind = BINDING_VALUE,
                             .name = str_from(ground[i].name),
                             .from = value,
                             .to = value,
                             .steps = 1};
    }
    return (Bindings){.items = items, .count = items ? COUNT_OF(ground) : 0};
}

bool describes_ground(Str variable)
{
    for (size_t i = 0; i < COUNT_OF(ground); i++) {
        if (str_is(variable, ground[i].name)) return true;
    }
    return false;
}

static float value_in(Str variable, size_t place, size_t condition)
{
    for (size_t i = 0; i < COUNT_OF(ground); i++) {
        if (str_is(variable, ground[i].name)) return ground[i].values[place];
    }
    return condition > 0 && str_is(variable, condition_names[condition]) ? 1 : 0;
}

// The most that can live at once, as far as the species' own entries say.
static uint32_t most_alive(const AmbientBlock *species)
{
    if (field_is_set(species, SPECIES_SPAWN_COUNT) && field_value(species, SPECIES_SPAWN_COUNT) < 1)
        return 0;
    return field_is_set(species, SPECIES_MAX_WORLD_COUNT)
               ? (uint32_t)field_value(species, SPECIES_MAX_WORLD_COUNT)
               : LIMIT_COUNT;
}

static void count_species(Arena *arena, const AmbientSpecies *species,
                          const muster_spawner_options *spawner, CensusSpecies *row)
{
    const uint32_t most = most_alive(&species->block);
    row->is_known = most == 0;
    if (most == 0 || !field_is_set(&species->block, SPECIES_MAX_CIRCLE_COUNT)) return;
    const Expr *expr = species->max_circle_count->expr;
    Program program;
    row->is_known = expr_compile(arena, expr, &program);
    for (size_t place = 0; row->is_known && place < STOCK_PLACE_COUNT; place++) {
        for (size_t condition = 0; condition < CONDITION_COUNT; condition++) {
            float variables[LIMIT_EXPRESSION_VARIABLES];
            for (size_t i = 0; i < expr->variable_count; i++)
                variables[i] = value_in(expr->variables[i], place, condition);
            const uint32_t count = spawner_whole_count(spawner, vm_run(&program, variables, 0));
            row->counts[place][condition] = count < most ? count : most;
        }
    }
}

static CensusWorld count_world(Arena *arena, const AmbientWorld *world,
                               const muster_spawner_options *spawner)
{
    size_t total = 0;
    for (size_t i = 0; i < world->ring_count; i++) total += world->rings[i].species_count;
    CensusSpecies *rows = ARENA_ARRAY(arena, CensusSpecies, total);
    CensusWorld counted = {.name = world->name, .species = rows};
    for (size_t i = 0; rows && i < world->ring_count; i++) {
        const AmbientRing *ring = &world->rings[i];
        for (size_t j = 0; j < ring->species_count; j++) {
            CensusSpecies *row = &rows[counted.species_count++];
            row->name = class_name(ring->species[j].block.class);
            row->ring = class_name(ring->block.class);
            count_species(arena, &ring->species[j], spawner, row);
        }
    }
    return counted;
}

Census census_take(Arena *arena, const CfgFile *file, const ExprContext *ambient,
                   const muster_spawner_options *spawner)
{
    const bool may_have_worlds =
        cfg_own_class(&file->root, "CfgWorlds") || cfg_own_class(&file->root, "AmbientA3");
    ClassTree *tree = may_have_worlds ? class_tree_new(arena) : NULL;
    if (!tree) return (Census){0};
    class_tree_merge(tree, file);
    Diagnostics ignored = {.arena = arena};
    ConfigExpressions expressions = {
        .arena = arena, .ambient_context = ambient, .by_value.memory = arena->memory};
    const AmbientModel model =
        arena->memory->exhausted ? (AmbientModel){0} : ambient_read(tree, &expressions, &ignored);

    CensusWorld *worlds = ARENA_ARRAY(arena, CensusWorld, model.world_count);
    Census census = {.worlds = worlds};
    for (size_t i = 0; worlds && i < model.world_count; i++) {
        worlds[census.world_count] = count_world(arena, &model.worlds[i], spawner);
        census.world_count += worlds[census.world_count].species_count > 0;
    }
    expressions_free(&expressions);
    diagnostics_free(&ignored);
    class_tree_free(tree);
    return census;
}
