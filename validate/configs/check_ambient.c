// Judges AmbientA3: each entry on its own, and then what the spawner would do with the valid ones.
#include "validate/configs/checks.h"

#include <math.h>

#include "base/limits.h"
#include "base/number.h"
#include "base/suggest.h"
#include "compile/configs/stock.h"
#include "eval/analysis.h"
#include "runtime/wildlife/spawner.h"
#include "validate/configs/own_names.h"

// Entries

static const AmbientKey *key_named(const AmbientBlock *block, Str name)
{
    for (size_t i = 0; i < block->key_count; i++) {
        if (str_is(name, block->keys[i].name)) return &block->keys[i];
    }
    return NULL;
}

// The key without a value that a stray entry was likely meant as, or an empty string.
static Str intended_key(const AmbientBlock *block, const CfgEntry *stray)
{
    Suggestion suggestion = {.typed = cfg_name(stray)};
    for (size_t i = 0; i < block->key_count; i++) {
        if (!block->fields[i].entry) suggest_consider(&suggestion, str_from(block->keys[i].name));
    }
    return suggestion.best;
}

// The classes in AmbientA3 are its rings, whatever their names.
static bool is_stray(const AmbientWorld *world, const AmbientBlock *block, const Member *member)
{
    const Str name = cfg_name(member->entry);
    if (key_named(block, name) || str_is(name, "access")) return false;
    return cfg_has_value(member->entry) ||
           (member->entry->kind == CFG_CLASS && block != &world->block);
}

static bool may_be_supplied(const AmbientWorld *world, const AmbientBlock *block)
{
    return world->may_be_patch || !class_is_known(block->class);
}

// A misspelt entry is one mistake, although it also leaves a key missing. Returns the keys
// accounted for in this way, a bit each.
static unsigned check_strays(const AmbientWorld *world, const AmbientBlock *block,
                             Diagnostics *diagnostics)
{
    unsigned misspelt = 0;
    for (size_t i = 0; i < block->class->member_count; i++) {
        const Member *member = &block->class->members[i];
        if (!is_stray(world, block, member)) continue;
        const Str name = cfg_name(member->entry);
        const Str intended = intended_key(block, member->entry);
        const size_t key =
            intended.length > 0 ? (size_t)(key_named(block, intended) - block->keys) : 0;
        Diagnostic *diag = NULL;
        if (intended.length > 0 && block->fields[key].state == FIELD_MISSING &&
            !may_be_supplied(world, block)) {
            diag = diag_report(diagnostics, RULE_AMBIENT_MISSING_ENTRY, name,
                               "'%.*s' has no '%.*s', and the game does not read '%.*s'",
                               STR_ARG(class_name(block->class)), STR_ARG(intended), STR_ARG(name));
            misspelt |= 1U << key;
        } else {
            diag = diag_report(diagnostics, RULE_AMBIENT_UNKNOWN_ENTRY, name,
                               "the game does not read '%.*s' here", STR_ARG(name));
        }
        diag_suggest(diag, intended);
    }
    return misspelt;
}

static void check_missing(const AmbientWorld *world, const AmbientBlock *block, unsigned misspelt,
                          Diagnostics *diagnostics)
{
    if (!block->class->is_external && block->class->entry->body->is_damaged) return;
    Buffer names = {.memory = diagnostics->arena->memory};
    bool is_declared_only = false;
    for (size_t i = 0; i < block->key_count; i++) {
        if (block->fields[i].state != FIELD_MISSING || (misspelt & 1U << i)) continue;
        buffer_format(&names, "%s'%s'", names.count > 0 ? ", " : "", block->keys[i].name);
        is_declared_only |= block->fields[i].entry != NULL;
    }
    const Str name = class_name(block->class);
    if (names.count > 0 && (may_be_supplied(world, block) || is_declared_only)) {
        Diagnostic *diag = diag_report(diagnostics, RULE_AMBIENT_INCOMPLETE_PATCH, name,
                                       "'%.*s' takes %s from a config that is not loaded",
                                       STR_ARG(name), buffer_terminated(&names));
        diag_help(diag, "to run this world, load the config that it builds on with --base");
    } else if (names.count > 0) {
        Diagnostic *diag =
            diag_report(diagnostics, RULE_AMBIENT_MISSING_ENTRY, name, "'%.*s' has no %s",
                        STR_ARG(name), buffer_terminated(&names));
        diag_label(diag, "and inherits from nothing that could supply it");
    }
    buffer_free(&names);
}

static void report_wrong_type(const AmbientKey *key, const CfgEntry *entry,
                              Diagnostics *diagnostics)
{
    static const char *const wanted[] = {
        [KEY_EXPRESSION] = "an expression", [KEY_CLASS] = "a class"};
    Diagnostic *diag =
        diag_report(diagnostics, RULE_AMBIENT_WRONG_TYPE, cfg_value_place(entry), "'%s' must be %s",
                    key->name, wanted[key->kind] ? wanted[key->kind] : "a number");
    if (!cfg_has_value(entry) || entry->value.kind == CFG_ARRAY || key->kind == KEY_CLASS) return;
    const Str text = cfg_text(&entry->value);
    diag_help(diag, str_contains((Str){text.start, text.length - (text.length > 0)}, ',')
                        ? "decimals are written with a point, as in 0.5"
                        : "only maxCircleCount can use variables");
}

static void check_field(const AmbientKey *key, const Field *field, Diagnostics *diagnostics)
{
    if (!field->entry) return;
    const Str place = cfg_value_place(field->entry);
    switch (field->state) {
    case FIELD_WRONG_TYPE: report_wrong_type(key, field->entry, diagnostics); break;
    case FIELD_NEGATIVE:
        diag_report(diagnostics, RULE_AMBIENT_NEGATIVE_ENTRY, place, "'%s' cannot be negative",
                    key->name);
        break;
    case FIELD_ZERO:
        diag_help(diag_report(diagnostics, RULE_AMBIENT_ZERO_INTERVAL, place,
                              "'%s' is 0, so the ring would run without pause", key->name),
                  "give the seconds between runs; to switch the ring off, remove its species");
        break;
    case FIELD_TOO_LARGE:
        diag_report(diagnostics, RULE_INPUT_LIMIT, place, "'%s' is above the limit of %d",
                    key->name, key->kind == KEY_COUNT ? LIMIT_COUNT : LIMIT_MAGNITUDE);
        break;
    case FIELD_SET:
        if (key->kind != KEY_COUNT || floorf(field->value) == field->value) break;
        diag_report(diagnostics, RULE_AMBIENT_FRACTIONAL_COUNT, place,
                    "'%s' counts whole animals, so this is taken as %s", key->name,
                    number_format(floorf(field->value)).text);
        break;
    default: break;
    }
}

static void check_entries(const AmbientWorld *world, const AmbientBlock *block,
                          Diagnostics *diagnostics)
{
    check_missing(world, block, check_strays(world, block, diagnostics), diagnostics);
    for (size_t i = 0; i < block->key_count; i++)
        check_field(&block->keys[i], &block->fields[i], diagnostics);
}

// What the spawner would do

#define DEEP_WATER 30.0F      // metres; where the game's own expressions stop rising
#define LONGEST_GAME 86400.0F // seconds

typedef struct {
    ClassTree *tree;
    const muster_spawner_options *spawner;
    Diagnostics *diagnostics;
    const AmbientWorld *world;
    bool has_everything;
    NearMiss *search; // for a species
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

// NaN unless the field is set, so that any comparison with it is false.
static float known(const AmbientBlock *block, size_t key)
{
    return field_is_set(block, key) ? field_value(block, key) : NAN;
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
    if (!(known(species, SPECIES_COST) > known(world, WORLD_MAX_COST))) return;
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
    if (!(known(species, SPECIES_MIN_ALTITUDE) >= known(species, SPECIES_MAX_ALTITUDE))) return;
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
    if (!(known(species, SPECIES_SPAWN_COUNT) > known(species, SPECIES_MAX_WORLD_COUNT))) return;
    diag_report(
        c->diagnostics, RULE_AMBIENT_GROUP_OVER_LIMIT, place_of(species, SPECIES_SPAWN_COUNT),
        "a group of %s is larger than the maxWorldCount of %s",
        shown(species, SPECIES_SPAWN_COUNT).text, shown(species, SPECIES_MAX_WORLD_COUNT).text);
}

// Birds, insects and litter are in CfgNonAIVehicles.
static const Class *species_class(const ClassTree *tree, Str name)
{
    const Class *class = class_find(class_find(&tree->root, STR("CfgVehicles")).class, name).class;
    return class ? class
                 : class_find(class_find(&tree->root, STR("CfgNonAIVehicles")).class, name).class;
}

typedef struct {
    const ClassTree *tree;
    Str meant;
} SpeciesSearch;

static bool is_species(void *context, Str name)
{
    SpeciesSearch *search = context;
    const Class *class = species_class(search->tree, name);
    search->meant = class && !class->is_external ? class_name(class) : stock_species(name);
    return search->meant.length > 0;
}

// Without the game, a name is judged only if it is nearly that of a known species.
static void check_spelling(const Checker *c, Str name)
{
    if (stock_species(name).length > 0 || !near_miss_find(c->search, name, 0, SLIP_OF_LETTER))
        return;
    Diagnostic *diag =
        diag_report(c->diagnostics, RULE_AMBIENT_UNKNOWN_SPECIES, name,
                    "'%.*s' is none of the game's usual species, and no class here", STR_ARG(name));
    diag_suggest(diag, ((const SpeciesSearch *)c->search->context)->meant);
}

static void check_exists(const Checker *c, const Class *vehicles, Str name)
{
    if (species_class(c->tree, name)) return;
    if (!c->has_everything || !vehicles || !vehicles->is_in_base) {
        check_spelling(c, name);
        return;
    }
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

static bool is_zero(const Expr *expr)
{
    const ExprNode *root = &expr->nodes[expr_root(expr)];
    return root->is_constant && root->value == 0;
}

static void check_wanted_count(const Checker *c, const AmbientSpecies *species)
{
    const Expr *expr = species->max_circle_count->expr;
    if (is_zero(expr)) return; // switched off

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
    return known(species, SPECIES_MAX_WORLD_COUNT) < 1 || known(species, SPECIES_SPAWN_COUNT) < 1 ||
           known(&c->world->block, WORLD_MAX_COST) == 0;
}

static void check_interval(const Checker *c, const AmbientRing *ring)
{
    if (!(known(&ring->block, RING_INTERVAL) >= LONGEST_GAME)) return;
    for (size_t i = 0; i < ring->species_count; i++) {
        const AmbientSpecies *species = &ring->species[i];
        const Expr *count = species->max_circle_count ? species->max_circle_count->expr : NULL;
        if (is_switched_off(c, &species->block) || (count && is_zero(count))) continue;
        const Str name = class_name(species->block.class);
        Diagnostic *diag = diag_report(
            c->diagnostics, RULE_AMBIENT_ENDLESS_INTERVAL,
            blame(c, place_of(&ring->block, RING_INTERVAL), name),
            "'%.*s' never spawns in a normal game: its ring runs once in %s hours", STR_ARG(name),
            number_format(floorf(field_value(&ring->block, RING_INTERVAL) / 3600)).text);
        diag_help(diag, "spawnInterval is in seconds; to switch a species off, give it "
                        "maxWorldCount = 0");
        return;
    }
}

static void check_species(const Checker *c, const AmbientSpecies *species)
{
    check_entries(c->world, &species->block, c->diagnostics);
    if (is_switched_off(c, &species->block)) return;
    check_cost(c, &species->block);
    check_altitudes(c, &species->block);
    check_group(c, &species->block);
    check_scope(c, &species->block);
    // An expression that was found fault with is not what its writer meant anyway.
    if (species->max_circle_count && species->max_circle_count->is_clean)
        check_wanted_count(c, species);
}

void check_ambient(const AmbientModel *model, ClassTree *tree,
                   const muster_spawner_options *spawner, bool has_everything,
                   Diagnostics *diagnostics)
{
    SpeciesSearch among = {.tree = tree};
    NearMiss search = {.exists = is_species, .context = &among};
    Checker c = {.tree = tree,
                 .search = &search,
                 .spawner = spawner,
                 .diagnostics = diagnostics,
                 .has_everything = has_everything};
    for (size_t w = 0; w < model->world_count; w++) {
        c.world = &model->worlds[w];
        check_entries(c.world, &c.world->block, diagnostics);
        for (size_t r = 0; r < c.world->ring_count; r++) {
            const AmbientRing *ring = &c.world->rings[r];
            check_entries(c.world, &ring->block, diagnostics);
            check_radii(&c, &ring->block);
            check_interval(&c, ring);
            for (size_t i = 0; i < ring->species_count; i++) check_species(&c, &ring->species[i]);
        }
    }
}
