#include "validate/dayz/world.h"

#include <math.h>

#include "base/number.h"
#include "compile/dayz/patrol_set.h"
#include "compile/dayz/patrol_values.h"
#include "validate/rules.h"

const Rule mission_rules[] = {
    {RULE_PATROL_DANGEROUS_START, "patrol/dangerous-start", SEVERITY_WARNING,
     "a patrol starts in gas or in another dangerous area",
     "The mod does not spawn a patrol while its start is in a contaminated area, a geyser, a hot "
     "spring, a volcanic area or a no-go area. Move the start, or set CanSpawnInContaminatedArea "
     "to 1. Heights are not compared.",
     EXAMPLE_PROSE, "a first waypoint 10 m from the centre of an area in cfgeffectarea.json",
     "the same patrol with \"CanSpawnInContaminatedArea\": 1"},

    {RULE_PATROL_NO_GROUND, "patrol/no-ground", SEVERITY_WARNING,
     "a waypoint is in the sea or off the map",
     "Soldiers cannot stand there. This is checked only when a terrain is checked together with "
     "the patrols. A heightmap has no piers or bridges, so a waypoint on one is reported too.",
     EXAMPLE_PROSE, "[2400, 12, 380] on a terrain of 2000 x 2000 m", "[420, 12, 380]"},

    {RULE_PATROL_NO_WAY, "patrol/no-way", SEVERITY_WARNING,
     "a patrol cannot walk from one waypoint to the next",
     "Water, a slope that is too steep or a closed zone cuts the waypoint off, so in a run the "
     "patrol skips it. This is checked only when a terrain is checked together with the patrols.",
     EXAMPLE_PROSE, "two waypoints on different islands", "two waypoints on either side of a bay"},

    {RULE_MISSION_BROKEN_XML, "mission/broken-xml", SEVERITY_WARNING,
     "an XML file that says where a mission's wrecks and buildings are cannot be read",
     "muster leaves out all that the file describes. What the game makes of it is not known: it "
     "may lose the file or a part of it, or stop at start.",
     EXAMPLE_PROSE, "<nominal>3<nominal> in db/events.xml", "<nominal>3</nominal>"},

    {0},
};

// Of the waypoints that a patrol can start at.
typedef struct {
    uint32_t count, in_danger;
    bool is_certain;        // each is in danger, however it is spread
    const JsonValue *first; // of those in danger
    const WorldArea *area;  // that it is in
    double distance;        // from the centre of that
} Starts;

static void judge_start(const ServerWorld *world, const PatrolTable *patrol, const JsonValue *json,
                        Waypoint at, Starts *starts)
{
    const WorldArea *area = dangerous_area_at(world, (double)at.x, (double)at.y);
    const double east = area ? (double)at.x - (double)area->points->x : 0;
    const double north = area ? (double)at.y - (double)area->points->y : 0;
    const double distance = sqrt(east * east + north * north);
    const double least_spread = (double)fminf(patrol->min_spread, patrol->max_spread);
    starts->count++;
    if (!area || least_spread >= distance + (double)area->radius) {
        starts->is_certain = false;
        return;
    }
    starts->is_certain &= distance + (double)patrol->max_spread < (double)area->radius;
    if (starts->in_danger++ > 0) return;
    starts->first = json;
    starts->area = area;
    starts->distance = distance;
}

static Starts starts_of(const ServerWorld *world, const PatrolTable *patrol, const JsonValue *list)
{
    Starts starts = {.is_certain = true};
    for (size_t i = 0; i < json_value_count(list); i++) {
        const JsonValue *json = json_value_child(list, i);
        Waypoint at;
        if (patrol_read_position(json, &at)) judge_start(world, patrol, json, at, &starts);
        if (!patrol->starts_anywhere) break;
    }
    return starts;
}

static const char *area_words(Arena *arena, const WorldArea *area)
{
    static const char *const nouns[WORLD_AREA_KIND_COUNT] = {
        [WORLD_GAS] = "contaminated area", [WORLD_HEAT] = "hot area", [WORLD_NO_GO] = "no-go area"};
    const char *words = area->name.length > 0 ? arena_format(arena, "the %s '%.*s'",
                                                             nouns[area->kind], STR_ARG(area->name))
                                              : arena_format(arena, "a %s", nouns[area->kind]);
    return words ? words : "";
}

// The mod rewrites an older file, so a server that has one may run a mod without this test.
// `proviso` says so.
static Diagnostic *report(const Starts *starts, const char *proviso, Diagnostics *diagnostics)
{
    const RuleId rule = RULE_PATROL_DANGEROUS_START;
    const Str place = json_value_spelling(json_value_child(starts->first, 0));
    const char *area = area_words(diagnostics->arena, starts->area);
    if (starts->is_certain || starts->count == 1) {
        return diag_report(diagnostics, rule, place, "the patrol starts in %s, so %s%s", area,
                           proviso,
                           starts->is_certain ? "it never spawns"
                                              : "it spawns only if its spread moves the start out");
    }
    return diag_report(diagnostics, rule, place,
                       "the patrol can start in %s, and then %sdoes not spawn; %u of its %u "
                       "waypoints %s in danger",
                       area, proviso, (unsigned)starts->in_danger, (unsigned)starts->count,
                       starts->in_danger == 1 ? "is" : "are");
}

void check_patrol_starts(const PatrolFile *file, const PatrolSet *set, Diagnostics *diagnostics)
{
    for (size_t i = 0; set->world.area_count > 0 && i < file->patrol_count; i++) {
        const PatrolTable *patrol = &set->patrols[i];
        if (patrol->object_class.length > 0 || patrol->spawns_in_contamination ||
            patrol_never_spawns(patrol))
            continue;
        const Starts starts =
            starts_of(&set->world, patrol, file->patrols[i].members[KEY_WAYPOINTS]);
        if (starts.in_danger == 0) continue;
        // The version of a quest does not say whether its mod has the test.
        const bool has_switch = file->host
                                    ? file->patrols[i].members[KEY_IN_CONTAMINATION] != NULL
                                    : file->version >= patrol_keys[KEY_IN_CONTAMINATION].since;
        Diagnostic *diag = report(&starts, has_switch ? "" : "with the current mod ", diagnostics);
        diag_label(diag, "%s m from its centre; %s gives it a radius of %s m",
                   number_format_decimals(starts.distance, 0).text,
                   starts.area->kind == WORLD_NO_GO ? "AILocationSettings.json"
                                                    : "cfgeffectarea.json",
                   number_format(starts.area->radius).text);
        diag_help(diag, "move the waypoint, or set CanSpawnInContaminatedArea to 1%s",
                  has_switch || file->host ? "" : " once the mod has upgraded the file");
    }
}

void check_spawn_starts(const PatrolFile *spawns, const ServerWorld *world,
                        Diagnostics *diagnostics)
{
    if (world->area_count == 0 || spawns->has_too_many_patrols) return;
    Arena scratch = {.memory = diagnostics->arena->memory};
    PatrolSet *set = patrol_set_compile(&scratch, spawns);
    if (set) {
        set->world = *world;
        check_patrol_starts(spawns, set, diagnostics);
    }
    arena_free(&scratch);
}
