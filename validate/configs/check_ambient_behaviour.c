// Judges what the spawner would do with entries that are sound on their own.
#include "validate/configs/checks.h"

#include <math.h>

#include "base/number.h"
#include "compile/configs/stock.h"
#include "eval/analysis.h"
#include "runtime/wildlife/spawner.h"

#define DEEP_WATER 30.0F // metres; where the game's own expressions stop rising

typedef struct {
    ClassTree *tree;
    const muster_spawner_options *spawner;
    Diagnostics *diagnostics;
    const AmbientWorld *world;
    bool has_everything;
} Checker;

static Str place_of(const AmbientBlock *block, size_t key)
{
    return cfg_value_place(block->fields[key].entry);
}

// For a fault between two entries. If the first is in a config underneath, the patch set the
// second.
static Str blame(const Checker *c, Str first, Str second)
{
    return class_tree_is_base(c->tree, first) ? second : first;
}

static NumberText shown(const AmbientBlock *block, size_t key)
{
    return number_format(field_value(block, key));
}

static bool is_below_one(const AmbientBlock *block, size_t key)
{
    return field_is_set(block, key) && field_value(block, key) < 1;
}

static void check_radii(const Checker *c, const AmbientBlock *ring)
{
    if (!field_is_set(ring, RING_SPAWN_RADIUS) || !field_is_set(ring, RING_MAX_RADIUS)) return;
    const float spawn = field_value(ring, RING_SPAWN_RADIUS);
    const float removal = field_value(ring, RING_MAX_RADIUS);
    const float reach =
        spawn +
        (field_is_set(ring, RING_CIRCLE_RADIUS) ? field_value(ring, RING_CIRCLE_RADIUS) : 0);
    if (removal >= reach) return;

    Str place = blame(c, place_of(ring, RING_MAX_RADIUS), place_of(ring, RING_SPAWN_RADIUS));
    if (field_is_set(ring, RING_CIRCLE_RADIUS))
        place = blame(c, place, place_of(ring, RING_CIRCLE_RADIUS));
    Diagnostic *diag = NULL;
    if (removal < spawn) {
        diag = diag_report(c->diagnostics, RULE_AMBIENT_REMOVED_ON_ARRIVAL, place,
                           "animals appear %s m away, and are removed beyond %s m",
                           shown(ring, RING_SPAWN_RADIUS).text, shown(ring, RING_MAX_RADIUS).text);
    } else {
        diag = diag_report(
            c->diagnostics, RULE_AMBIENT_CIRCLE_CROSSES_REMOVAL, place,
            "testing circles reach %s m, so animals placed beyond %s m are removed at once",
            number_format(reach).text, shown(ring, RING_MAX_RADIUS).text);
    }
    diag_help(diag, "raise areaMaxRadius to at least %s", number_format(reach).text);
}

static void check_cost(const Checker *c, const AmbientBlock *species)
{
    const AmbientBlock *world = &c->world->block;
    if (!field_is_set(species, SPECIES_COST) || !field_is_set(world, WORLD_MAX_COST)) return;
    if (field_value(species, SPECIES_COST) <= field_value(world, WORLD_MAX_COST)) return;
    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_AMBIENT_COST_OVER_BUDGET,
                    blame(c, place_of(species, SPECIES_COST), place_of(world, WORLD_MAX_COST)),
                    "one '%.*s' costs more than the whole budget of %s",
                    STR_ARG(class_name(species->class)), shown(world, WORLD_MAX_COST).text);
    diag_label(diag, "while it lives, nothing else spawns");
    diag_note(diag, place_of(world, WORLD_MAX_COST), "the budget is set here");
}

static void check_altitudes(const Checker *c, const AmbientBlock *species)
{
    if (!field_is_set(species, SPECIES_MIN_ALTITUDE) ||
        !field_is_set(species, SPECIES_MAX_ALTITUDE))
        return;
    if (field_value(species, SPECIES_MIN_ALTITUDE) < field_value(species, SPECIES_MAX_ALTITUDE))
        return;
    Diagnostic *diag = diag_report(
        c->diagnostics, RULE_AMBIENT_EMPTY_ALTITUDE_WINDOW,
        blame(c, place_of(species, SPECIES_MIN_ALTITUDE), place_of(species, SPECIES_MAX_ALTITUDE)),
        "'%.*s' never spawns: no camera is above %s m and below %s m",
        STR_ARG(class_name(species->class)), shown(species, SPECIES_MIN_ALTITUDE).text,
        shown(species, SPECIES_MAX_ALTITUDE).text);
    diag_help(diag, "minAlt must be less than maxAlt");
}

static void check_group(const Checker *c, const AmbientBlock *species)
{
    if (!field_is_set(species, SPECIES_SPAWN_COUNT) ||
        !field_is_set(species, SPECIES_MAX_WORLD_COUNT))
        return;
    if (field_value(species, SPECIES_SPAWN_COUNT) <= field_value(species, SPECIES_MAX_WORLD_COUNT))
        return;
    diag_report(
        c->diagnostics, RULE_AMBIENT_GROUP_OVER_LIMIT, place_of(species, SPECIES_SPAWN_COUNT),
        "a group of %s is larger than the maxWorldCount of %s",
        shown(species, SPECIES_SPAWN_COUNT).text, shown(species, SPECIES_MAX_WORLD_COUNT).text);
}

// Birds, insects and litter are in CfgNonAIVehicles.
static void check_exists(const Checker *c, const Class *vehicles, Str name)
{
    const Class *others = class_find(&c->tree->root, STR("CfgNonAIVehicles")).class;
    if (!c->has_everything || !vehicles || !vehicles->is_in_base || class_find(others, name).class)
        return;
    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_AMBIENT_UNKNOWN_SPECIES, name,
                    "'%.*s' is not in CfgVehicles, so it cannot be created", STR_ARG(name));
    diag_help(diag, "if another mod has it, load that with --base");
    if (diag) diag_suggest(diag, class_suggest_member(vehicles, name));
}

static void check_scope(const Checker *c, const AmbientBlock *species)
{
    const Str name = class_name(species->class);
    const Class *vehicles = class_find(&c->tree->root, STR("CfgVehicles")).class;
    const Class *vehicle = class_find(vehicles, name).class;
    if (!vehicle && !class_tree_is_base(c->tree, name)) check_exists(c, vehicles, name);
    const CfgEntry *scope = class_find(vehicle, STR("scope")).entry;
    float value = 0;
    if (!scope || scope->kind != CFG_PROPERTY || scope->value.kind == CFG_ARRAY) return;
    if (!class_tree_number(c->tree, &scope->value, &value) || value != 0) return;

    Diagnostic *diag = diag_report(
        c->diagnostics, RULE_AMBIENT_PRIVATE_SPECIES, blame(c, cfg_value_place(scope), name),
        "'%.*s' is private, so the spawner fills the log with failed attempts", STR_ARG(name));
    diag_note(diag, name, "it is a species here");
    diag_help(diag, "give it scope 1, or switch it off with maxWorldCount = 0");
}

// Expressions

static bool report_never_spawns(const Checker *c, Analysis *analysis, const AmbientSpecies *species,
                                Interval wanting)
{
    const ExprIndex root = expr_root(analysis->expr);
    Witness witness;
    if (analysis_reach(analysis, root, wanting, &witness) != VERDICT_NEVER) return false;

    const float highest = analysis_extreme(analysis, root, true).bound;
    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_AMBIENT_NEVER_SPAWNS,
                    place_of(&species->block, SPECIES_MAX_CIRCLE_COUNT),
                    "'%.*s' never spawns: this is at most %s, wherever the circle falls",
                    STR_ARG(class_name(species->block.class)),
                    (highest < 0.999F * wanting.low ? number_format_rounded((double)highest, 4)
                                                    : number_format(nextafterf(wanting.low, 0)))
                        .text);
    if (highest > 0) diag_help(diag, "it is a number of animals and not a chance, so scale it up");
    return true;
}

// What a variable is fixed at in the place where a species does not belong. False if it is free.
static bool value_in_wrong_place(Str name, Habitat habitat, float *value)
{
    const bool is_at_sea = habitat == HABITAT_LAND;
    *value = 0;
    if (str_is(name, "sea") || str_is(name, "waterDepth")) {
        if (is_at_sea) *value = str_is(name, "sea") ? 1 : DEEP_WATER;
        return true;
    }
    if (!is_at_sea) return str_is(name, "camDepth");
    return str_is(name, "meadow") || str_is(name, "trees") || str_is(name, "forest") ||
           str_is(name, "houses") || str_is(name, "hills") || str_is(name, "coast");
}

static void check_habitat(const Checker *c, Analysis *analysis, Interval *domain,
                          const AmbientSpecies *species, Interval wanting)
{
    const Str name = class_name(species->block.class);
    const Habitat habitat = stock_habitat(name);
    if (habitat == HABITAT_ANY) return;
    const Expr *expr = analysis->expr;
    for (size_t i = 0; i < expr->variable_count; i++) {
        float value = 0;
        if (value_in_wrong_place(expr->variables[i], habitat, &value))
            domain[i] = interval_of(value, value);
    }
    Witness witness;
    if (analysis_reach(analysis, expr_root(expr), wanting, &witness) != VERDICT_CAN) return;

    const bool is_land = habitat == HABITAT_LAND;
    const char *when = witness_describe(c->diagnostics->arena, expr, &witness);
    Diagnostic *diag = diag_report(
        c->diagnostics, RULE_AMBIENT_WRONG_HABITAT,
        place_of(&species->block, SPECIES_MAX_CIRCLE_COUNT), "'%.*s' is wanted %s%s%s",
        STR_ARG(name), is_land ? "on the open sea" : "on dry land", *when ? ", where " : "", when);
    diag_help(diag, "multiply by %s", is_land ? "(1 - sea)" : "(waterDepth factor [1, 10])");
}

static void check_wanted_count(const Checker *c, const AmbientSpecies *species)
{
    const Expr *expr = species->max_circle_count->expr;
    const ExprNode *root = &expr->nodes[expr_root(expr)];
    if (root->is_constant && root->value == 0) return; // switched off

    Interval domain[LIMIT_EXPRESSION_VARIABLES];
    for (size_t i = 0; i < expr->variable_count; i++) {
        if (!variable_range(expr->variables[i], &domain[i])) return;
    }
    const Interval wanting = interval_of(spawner_least_for_one(c->spawner), INFINITY);
    Analysis analysis;
    if (analysis_start(&analysis, c->diagnostics->arena->memory, expr, domain) &&
        !report_never_spawns(c, &analysis, species, wanting)) {
        check_habitat(c, &analysis, domain, species, wanting);
    }
    analysis_end(&analysis);
}

static bool is_switched_off(const Checker *c, const AmbientBlock *species)
{
    const AmbientBlock *world = &c->world->block;
    return is_below_one(species, SPECIES_MAX_WORLD_COUNT) ||
           is_below_one(species, SPECIES_SPAWN_COUNT) ||
           (field_is_set(world, WORLD_MAX_COST) && field_value(world, WORLD_MAX_COST) == 0);
}

static void check_species(const Checker *c, const AmbientSpecies *species)
{
    if (is_switched_off(c, &species->block)) return;
    check_cost(c, &species->block);
    check_altitudes(c, &species->block);
    check_group(c, &species->block);
    check_scope(c, &species->block);
    // An expression that was found fault with is not what its writer meant anyway.
    if (species->max_circle_count && species->max_circle_count->is_clean)
        check_wanted_count(c, species);
}

void check_ambient_behaviour(const AmbientModel *model, ClassTree *tree,
                             const muster_spawner_options *spawner, bool has_everything,
                             Diagnostics *diagnostics)
{
    for (size_t w = 0; w < model->world_count; w++) {
        const Checker c = {tree, spawner, diagnostics, &model->worlds[w], has_everything};
        for (size_t r = 0; r < c.world->ring_count; r++) {
            const AmbientRing *ring = &c.world->rings[r];
            check_radii(&c, &ring->block);
            for (size_t i = 0; i < ring->species_count; i++) check_species(&c, &ring->species[i]);
        }
    }
}
