// The load balancing: each category's ranges, and the patrols' use of the categories.
#include "base/suggest.h"
#include "compile/dayz/patrol_set.h"
#include "runtime/patrols/patrol_limits.h"
#include "validate/dayz/patrols.h"

// The names that the mod looks up by itself.
static const char *const special_names[] = {"Global", "Patrol", "ObjectPatrol", "Quest"};

typedef struct {
    const PatrolCheck *check;
    const PatrolCategory *source;
    const CategoryTable *table;
    LimitSteps steps;
    int32_t slots;
} CategoryCheck;

static const char *players_text(const CategoryCheck *c, int32_t first, int32_t last)
{
    Arena *arena = c->check->diagnostics->arena;
    const char *text = first == last          ? arena_format(arena, "%d", first)
                       : last == MOST_PLAYERS ? arena_format(arena, "%d or more", first)
                                              : arena_format(arena, "%d to %d", first, last);
    return text ? text : "";
}

static Str place_in(const CategoryCheck *c, const PlayerRange *range, PatrolKeyId key)
{
    const PatrolBlock *block = &c->source->ranges[range - c->table->ranges];
    return block->members[key] ? json_value_spelling(block->members[key]) : place_of(block->json);
}

// Ranges

static bool is_inverted(const PlayerRange *range)
{
    return range->min_players > range_last(range);
}

static bool has_faulty_range(const CategoryCheck *c)
{
    for (size_t i = 0; i < c->source->range_count; i++) {
        const PatrolBlock *range = &c->source->ranges[i];
        const bool is_stray =
            c->check->file->document.is_malformed && !range->members[KEY_MAX_PATROLS];
        const bool may_be_misspelt =
            json_value_count(range->json) >= RANGE_KEY_COUNT &&
            (!range->members[KEY_MIN_PLAYERS] || !range->members[KEY_MAX_PLAYERS]);
        if (is_stray || may_be_misspelt ||
            patrol_written(range, KEY_MIN_PLAYERS).state == VALUE_FAULTY ||
            patrol_written(range, KEY_MAX_PLAYERS).state == VALUE_FAULTY)
            return true;
    }
    return c->source->range_count != json_value_count(c->source->json);
}

static void report_gap(const CategoryCheck *c, const LimitStep *gap)
{
    Diagnostics *diagnostics = c->check->diagnostics;
    const Str name = c->table->name;
    if (gap->last < MOST_PLAYERS) {
        Diagnostic *diag = diag_report(diagnostics, RULE_PATROL_RANGE_GAP,
                                       place_in(c, gap[1].range, KEY_MIN_PLAYERS),
                                       "no range of '%.*s' holds with %s players", STR_ARG(name),
                                       players_text(c, gap->first, gap->last));
        diag_label(diag, "in a gap the category has no limit at all");
        diag_help(diag, "start this range at %d", gap->first);
        return;
    }
    Diagnostic *diag =
        diag_report(diagnostics, RULE_PATROL_RANGE_END, place_in(c, gap[-1].range, KEY_MAX_PLAYERS),
                    "the ranges of '%.*s' end at %d players", STR_ARG(name), gap->first - 1);
    diag_label(diag, "with more online, the category has no limit at all");
    if (c->check->server->slots > 0) {
        diag_help(diag, "the server has %d slots; a MaxPlayers of 0 has no end", c->slots);
    } else {
        diag_help(diag,
                  "a MaxPlayers of 0 has no end; if the server has no more slots, set 'slots' "
                  "in muster.conf");
    }
}

// With nobody online nothing spawns, and a gap between ranges without a limit changes nothing.
static bool gap_matters(const CategoryCheck *c, size_t index)
{
    const LimitStep *gap = &c->steps.steps[index];
    const bool has_before = index > 0;
    const bool has_after = index + 1 < c->steps.count;
    if (gap->last == 0 || gap->first > c->slots || (!has_before && !has_after)) return false;
    return (has_before && step_limit(gap - 1) != NO_LIMIT) ||
           (has_after && step_limit(gap + 1) != NO_LIMIT);
}

// The first stretch of a range that an earlier one decides, or NULL.
static const LimitStep *first_lost_step(const CategoryCheck *c, const PlayerRange *range)
{
    const LimitStep *step = limit_step_at(&c->steps, range->min_players);
    if (step->range == range && step->last < range_last(range)) step++;
    return step->range == range ? NULL : step;
}

static void check_overlap(const CategoryCheck *c, const PlayerRange *range, bool decides)
{
    const LimitStep *lost = first_lost_step(c, range);
    if (!lost || !lost->range) return;
    const int32_t first = lost->first > range->min_players ? lost->first : range->min_players;
    const int32_t last = lost->last < range_last(range) ? lost->last : range_last(range);
    if (first > c->slots) return;

    Diagnostics *diagnostics = c->check->diagnostics;
    const Str place =
        place_in(c, range, first == range->min_players ? KEY_MIN_PLAYERS : KEY_MAX_PLAYERS);
    Diagnostic *diag =
        decides
            ? diag_report(diagnostics, RULE_PATROL_RANGE_OVERLAP, place,
                          "two ranges of '%.*s' hold with %s players, and the first one wins",
                          STR_ARG(c->table->name), players_text(c, first, last))
            : diag_report(diagnostics, RULE_PATROL_RANGE_SHADOWED, place,
                          "this range of '%.*s' is never used: earlier ones take all its players",
                          STR_ARG(c->table->name));
    diag_note(diag, place_in(c, lost->range, KEY_MAX_PLAYERS), "%s",
              lost->range->max_players <= 0 ? "this one comes first, and has no end"
                                            : "this one comes first, and includes both its ends");
}

static void check_ranges(const CategoryCheck *c)
{
    const CategoryTable *table = c->table;
    bool *decides = ARENA_ARRAY(c->check->diagnostics->arena, bool, table->range_count);
    if (!decides) return;
    for (size_t i = 0; i < c->steps.count; i++) {
        if (c->steps.steps[i].range) decides[c->steps.steps[i].range - table->ranges] = true;
    }
    bool has_inverted = false;
    for (size_t i = 0; i < table->range_count; i++) {
        const PlayerRange *range = &table->ranges[i];
        has_inverted |= is_inverted(range);
        if (!is_inverted(range)) {
            check_overlap(c, range, decides[i]);
            continue;
        }
        Diagnostic *diag = diag_report(
            c->check->diagnostics, RULE_PATROL_RANGE_INVERTED, place_in(c, range, KEY_MIN_PLAYERS),
            "MinPlayers %d is above MaxPlayers %d", range->min_players, range->max_players);
        diag_label(diag, "the range never holds, and where none does there is no limit");
    }
    for (size_t i = 0; i < c->steps.count && !has_inverted; i++) {
        if (!c->steps.steps[i].range && gap_matters(c, i)) report_gap(c, &c->steps.steps[i]);
    }
}

// Caps

// Whether the category has a cap, and Global is below it wherever it has one. Sets the most that
// Global allows there.
static bool is_undercut(const CategoryCheck *c, const LimitSteps *global, int32_t *highest)
{
    *highest = NO_LIMIT;
    for (int32_t players = 1; players <= c->slots;) {
        const LimitStep *own = limit_step_at(&c->steps, players);
        const LimitStep *shared = limit_step_at(global, players);
        if (step_limit(own) != NO_LIMIT) {
            if (step_limit(shared) == NO_LIMIT || step_limit(shared) >= step_limit(own))
                return false;
            if (step_limit(shared) > *highest) *highest = step_limit(shared);
        }
        const int32_t last = own->last < shared->last ? own->last : shared->last;
        if (last == MOST_PLAYERS) break;
        players = last + 1;
    }
    return *highest != NO_LIMIT;
}

static bool allows_none(const CategoryCheck *c)
{
    for (const LimitStep *step = limit_step_at(&c->steps, 1); step_limit(step) == 0; step++) {
        if (step->last >= c->slots) return true;
    }
    return false;
}

static void check_cap(const CategoryCheck *c, const LimitSteps *global)
{
    int32_t highest = 0;
    if (global->count == 0 || !is_undercut(c, global, &highest)) return;
    const PatrolCheck *check = c->check;
    Diagnostic *diag =
        diag_report(check->diagnostics, RULE_PATROL_CAP_UNDERCUT, place_of(c->source->json),
                    "the cap of '%.*s' is never reached: Global is lower at every player count",
                    STR_ARG(c->table->name));
    diag_note(diag, place_of(check->file->categories[check->set->global].json),
              "Global allows at most %d patrols of all categories together", highest);
}

// Names

typedef struct {
    const PatrolCheck *check;
    Map exact, any_case; // to their entries in the set
    bool *is_used;       // by a patrol, or meant to be
    bool *is_named;      // by a patrol, exactly and in so many words
    size_t comparisons_left;
} Names;

static void check_reference(Names *n, const PatrolBlock *patrol)
{
    const PatrolCheck *c = n->check;
    const Str name = patrol_category_name(c->file, patrol);
    const CategoryTable *exact = map_get(&n->exact, name);
    const CategoryTable *slip = exact ? exact : map_get(&n->any_case, str_trim(name));
    if (slip) n->is_used[slip - c->set->categories] = true;
    const PatrolValue written = patrol_upgraded(c->file, patrol, KEY_CATEGORY);
    if (exact && written.origin && written.text.length > 0)
        n->is_named[exact - c->set->categories] = true;
    if (exact || !written.origin || written.text.length == 0 || c->file->document.is_malformed)
        return;
    for (size_t i = 0; i < COUNT_OF(special_names); i++) {
        const bool is_special = str_equal(name, str_from(special_names[i]));
        if (is_special && (slip || i == 0 || c->set->category_count == 0))
            return; // the category's own name is at fault, or none
    }

    Suggestion suggestion = {.typed = name};
    if (!slip && take_comparisons(&n->comparisons_left, c->set->category_count)) {
        for (size_t i = 0; i < c->set->category_count; i++)
            suggest_consider(&suggestion, c->set->categories[i].name);
    }
    const Str place = json_value_spelling(written.origin);
    Diagnostic *diag = diag_report(c->diagnostics, RULE_PATROL_UNKNOWN_CATEGORY, place,
                                   "there is no category '%.*s'", STR_ARG(name));
    diag_label(diag, c->set->global == NO_CATEGORY ? "so nothing limits this patrol"
                                                   : "so only Global limits this patrol");
    diag_suggest(diag, slip ? slip->name : suggestion.best);
    if (slip) offer_name(diag, place, slip->name);
}

// True if it was meant to be one of the mod's own.
static bool check_special_name(const Names *n, const PatrolCategory *category)
{
    const Str name = json_value_key(category->json);
    for (size_t i = 0; i < COUNT_OF(special_names); i++) {
        const Str special = str_from(special_names[i]);
        if (!str_equal_nocase(str_trim(name), special)) continue;
        if (map_get(&n->exact, special)) return str_equal(name, special);
        Diagnostic *diag =
            diag_report(n->check->diagnostics, RULE_PATROL_CATEGORY_CASE, place_of(category->json),
                        "the mod looks for '%.*s', and '%.*s' is another name", STR_ARG(special),
                        STR_ARG(name));
        diag_label(diag, i == 0 ? "so this does not limit all patrols"
                                : "so patrols without a category do not get this one");
        // Renaming one that patrols name would put other patrols under its cap too.
        const CategoryTable *first = map_get(&n->any_case, special);
        if (first && str_equal(first->name, name) &&
            !n->is_named[first - n->check->set->categories])
            offer_name(diag, place_of(category->json), special);
        return true;
    }
    return false;
}

static bool is_built_in(Str name)
{
    for (size_t i = 0; i < built_in_category_count; i++) {
        if (str_equal(name, built_in_categories[i].name)) return true;
    }
    return false;
}

static void check_category(const Names *n, size_t index, const LimitSteps *global)
{
    const PatrolCheck *check = n->check;
    CategoryCheck c = {check, &check->file->categories[index], &check->set->categories[index],
                       .slots = check->server->slots > 0 ? check->server->slots : ASSUMED_SLOTS};
    const Str place = place_of(c.source->json);
    const bool is_special = check_special_name(n, c.source);
    if (json_value_kind(c.source->json) != JSON_ARRAY || has_faulty_range(&c)) return;
    if (!is_special && !n->is_used[index] && !is_built_in(c.table->name) &&
        !may_lack_members(check->file->document)) {
        diag_report(check->diagnostics, RULE_PATROL_UNUSED_VALUE, place,
                    "no patrol is in the category '%.*s'", STR_ARG(c.table->name));
    }
    if (c.table->range_count == 0) {
        diag_report(check->diagnostics, RULE_PATROL_EMPTY_CATEGORY, place,
                    "'%.*s' has no ranges, so it limits nothing", STR_ARG(c.table->name));
    }
    c.steps = limit_steps(check->diagnostics->arena, c.table);
    if (c.steps.count == 0) return;
    check_ranges(&c);
    if ((index == check->set->global || n->is_used[index]) && allows_none(&c)) {
        diag_report(check->diagnostics, RULE_PATROL_SWITCHED_OFF, place,
                    "'%.*s' allows no patrol at any player count", STR_ARG(c.table->name));
    }
    if (index != check->set->global &&
        (n->is_used[index] || may_lack_members(check->file->document)))
        check_cap(&c, global);
}

// The table that an old file receives

// Those of the category that can spawn. The entries of one class of object count once, since the
// map may have only one such object.
static uint32_t count_competing(const PatrolCheck *check, uint32_t category)
{
    const PatrolSet *set = check->set;
    Map classes = {.memory = check->diagnostics->arena->memory, .ignores_case = true};
    uint32_t count = 0;
    for (size_t i = 0; i < set->patrol_count; i++) {
        const PatrolTable *patrol = &set->patrols[i];
        const bool is_in_it = category == set->global || patrol->category == category;
        if (!is_in_it || patrol_never_spawns(patrol) || map_get(&classes, patrol->object_class))
            continue;
        if (patrol->object_class.length > 0) map_put(&classes, patrol->object_class, &count);
        count++;
    }
    map_free(&classes);
    return count;
}

// The first stretch of player counts that the server can have, and whose cap is below `wanted`; or
// NULL. Without known slots, only the first is certain to occur.
static const LimitStep *first_tight_step(const PatrolCheck *check, uint32_t category,
                                         uint32_t wanted)
{
    const LimitSteps steps =
        limit_steps(check->diagnostics->arena, &check->set->categories[category]);
    for (size_t i = 0; i < steps.count && steps.steps[i].first <= check->server->slots; i++) {
        const int32_t cap = step_limit(&steps.steps[i]);
        if (cap != NO_LIMIT && (uint32_t)cap < wanted) return &steps.steps[i];
    }
    return NULL;
}

// One finding names the first cap that matters. Global is first in the table, and is tried last.
static void check_built_in_caps(const PatrolCheck *check)
{
    const PatrolSet *set = check->set;
    const JsonValue *version = check->file->top.members[KEY_VERSION];
    if (!version || !set->is_enabled || may_lack_members(check->file->document)) return;
    for (uint32_t i = 1; i <= set->category_count; i++) {
        const uint32_t category = i % set->category_count;
        const uint32_t competing = count_competing(check, category);
        const LimitStep *step = first_tight_step(check, category, competing);
        if (!step) continue;
        Diagnostic *diag = diag_report(
            check->diagnostics, RULE_PATROL_BUILT_IN_CAPS, json_value_spelling(version),
            "the upgrade from version %d adds caps: '%.*s' allows %d of its %u patrols at once",
            check->file->version, STR_ARG(set->categories[category].name), step_limit(step),
            (unsigned)competing);
        if (step->first > 0) diag_label(diag, "that cap holds from %d players on", step->first);
        diag_help(diag, "let the server rewrite the file, and then set MaxPatrols in its "
                        "LoadBalancingCategories");
        return;
    }
}

static Names names_of(const PatrolCheck *check)
{
    Arena *arena = check->diagnostics->arena;
    const PatrolSet *set = check->set;
    Names names = {.check = check,
                   .exact = {.memory = arena->memory},
                   .any_case = {.memory = arena->memory, .ignores_case = true},
                   .is_used = ARENA_ARRAY(arena, bool, set->category_count),
                   .is_named = ARENA_ARRAY(arena, bool, set->category_count),
                   .comparisons_left = MOST_COMPARISONS};
    for (size_t i = set->category_count; i-- > 0 && !arena->memory->exhausted;) {
        map_put(&names.exact, set->categories[i].name, (void *)&set->categories[i]);
        map_put(&names.any_case, str_trim(set->categories[i].name), (void *)&set->categories[i]);
        names.is_used[i] = names.is_named[i] =
            check->quest_categories && check->quest_categories[i];
    }
    return names;
}

void check_spawn_categories(const PatrolFile *spawns, const PatrolSet *host, bool *is_named,
                            Diagnostics *diagnostics)
{
    const PatrolCheck check = {.file = spawns, .set = host, .diagnostics = diagnostics};
    const Memory *memory = diagnostics->arena->memory;
    Names names = {0};
    for (size_t i = 0; i < spawns->patrol_count; i++) {
        if (patrol_written(&spawns->patrols[i], KEY_CATEGORY).text.length == 0) continue;
        if (!names.check) names = names_of(&check);
        if (!memory->exhausted) check_reference(&names, &spawns->patrols[i]);
    }
    if (!names.check) return;
    for (size_t i = 0; !memory->exhausted && i < host->category_count; i++)
        is_named[i] |= names.is_used[i];
    map_free(&names.exact);
    map_free(&names.any_case);
}

void check_patrol_categories(const PatrolCheck *check)
{
    Arena *arena = check->diagnostics->arena;
    const PatrolSet *set = check->set;
    Names names = names_of(check);
    const LimitSteps global = set->global == NO_CATEGORY
                                  ? (LimitSteps){0}
                                  : limit_steps(arena, &set->categories[set->global]);
    for (size_t i = 0; !arena->memory->exhausted && i < check->file->patrol_count; i++)
        check_reference(&names, &check->file->patrols[i]);
    for (size_t i = 0; !arena->memory->exhausted && i < check->file->category_count; i++)
        check_category(&names, i, &global);
    if (check->file->gets_built_in_categories) check_built_in_caps(check);
    map_free(&names.exact);
    map_free(&names.any_case);
}
