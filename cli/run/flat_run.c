#include "cli/run/flat_run.h"

#include <math.h>

#include "analysis/values.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/number.h"
#include "base/suggest.h"
#include "cli/console.h"

#define LARGEST_MOTION 1e6 // metres, and metres a second

const Option camera_option = {"camera", 0, "X,Y",
                              "where the camera starts (default 0,0, or the middle of a terrain)"};
const Option speed_option = {"speed", 0, "M/S", "how fast the camera moves north (default 0)"};
const Option altitude_option = {
    "altitude", 0, "M",
    "the camera's height over ground or water; negative when diving (default 1.8)"};
const Option players_online_option = {
    "players", 0, "N|T:N,...", "the players online, throughout or from each second T (default 1)"};
const Option objects_option = {
    "objects", 0, "N|CLASS=N",
    "how many objects the map has of each ObjectClassName, or of one (default 1); may repeat"};
const Option quest_patrols_option = {
    "quest-patrols", 0, "N", "how many quest patrols are up, if the caps allow (default 0)"};

static bool read_start(const Arguments *arguments, const Terrain *terrain, muster_point *start)
{
    const char *text = argument_value(arguments, &camera_option, NULL);
    if (terrain) {
        const muster_extent *extent = muster_terrain_extent(terrain);
        *start = (muster_point){extent->east / 2, extent->north / 2, 0};
    }
    if (!text || point_parse(str_from(text), start) == 2) return true;
    usage_error(arguments, "--camera takes x,y in metres, as in 420,380, not '%s'", text);
    return false;
}

bool flat_run_read_camera(const Arguments *arguments, const Terrain *terrain, Scenario *scenario)
{
    return read_start(arguments, terrain, &scenario->camera_start) &&
           argument_number(arguments, &speed_option, -LARGEST_MOTION, LARGEST_MOTION,
                           &scenario->camera.speed) &&
           argument_number(arguments, &altitude_option, -LARGEST_MOTION, LARGEST_MOTION,
                           &scenario->altitude);
}

static bool parse_count(Str text, uint32_t *count)
{
    int64_t value = 0;
    if (!number_parse_integer(str_trim(text), &value) || value < 0 || value > LIMIT_COUNT)
        return false;
    *count = (uint32_t)value;
    return true;
}

static bool refuse(const Arguments *arguments, const Option *option, const char *text,
                   const char *fault)
{
    usage_error(arguments, "cannot use --%s '%s': %s", option->name, text, fault);
    return false;
}

static const char not_a_count[] = "a count is a whole number from 0 to a million";

// Returns NULL, or what is wrong. A count alone is from time 0.
static const char *parse_change(Str text, PlayerBand *band)
{
    double seconds = 0;
    if (str_contains(text, ':') && (!number_parse_double(str_trim(str_cut(&text, ':')), &seconds) ||
                                    seconds < 0 || seconds > LIMIT_MAGNITUDE)) {
        return "a time is a number of seconds from 0 to a billion";
    }
    band->joins = llround(seconds * MICROSECONDS_PER_SECOND);
    return parse_count(text, &band->count) ? NULL : not_a_count;
}

static bool read_players(const Arguments *arguments, Scenario *scenario)
{
    const char *text = argument_value(arguments, &players_online_option, "1");
    size_t count = 1;
    for (const char *c = text; *c; c++) count += *c == ',';
    PlayerBand *bands = ARENA_ARRAY(arguments->arena, PlayerBand, count + 1);
    if (!bands) return false;

    Str rest = str_from(text);
    for (size_t i = 1; i <= count; i++) {
        const char *fault = parse_change(str_cut(&rest, ','), &bands[i]);
        if (!fault && i > 1 && bands[i].joins <= bands[i - 1].joins)
            fault = "each count needs a later time than the one before, as in 0:5,600:35";
        if (fault) return refuse(arguments, &players_online_option, text, fault);
        bands[i - 1].leaves = bands[i].joins;
        bands[i].leaves = NEVER;
    }
    const bool starts_empty = bands[1].joins > 0;
    scenario->bands = starts_empty ? bands : bands + 1;
    scenario->band_count = (uint32_t)count + starts_empty;
    return true;
}

static void list_classes(const PatrolSet *patrols, uint32_t count, Scenario *scenario)
{
    Map listed = {console_memory(), .ignores_case = true};
    for (size_t i = 0; i < patrols->patrol_count; i++) {
        const Str name = patrols->patrols[i].object_class;
        if (name.length == 0 || map_get(&listed, name)) continue;
        scenario->objects[scenario->object_count] =
            (ScenarioObject){.class_name.text = name, .count = count};
        map_put(&listed, name, &scenario->objects[scenario->object_count++]);
    }
    map_free(&listed);
}

static bool stock_class(const Arguments *arguments, Scenario *scenario, Str name, uint32_t count)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < scenario->object_count; i++) {
        if (str_equal_nocase(scenario->objects[i].class_name.text, name)) {
            scenario->objects[i].count = count;
            return true;
        }
        suggest_consider(&suggestion, scenario->objects[i].class_name.text);
    }
    usage_error(arguments, "no patrol has the ObjectClassName '%.*s'%s", STR_ARG(name),
                did_you_mean(arguments->arena, "", suggestion.best));
    return false;
}

// Takes either the words that name a class, or those that do not.
static bool read_stocks(const Arguments *arguments, const Option *option, Scenario *scenario,
                        bool with_class)
{
    const StringList words = argument_values(arguments, option);
    for (size_t i = 0; i < words.count; i++) {
        Str text = str_from(words.items[i]);
        if (str_contains(text, '=') != with_class) continue;
        const Str name = with_class ? str_trim(str_cut(&text, '=')) : STR("");
        uint32_t count = 0;
        if (!parse_count(text, &count))
            return refuse(arguments, option, words.items[i], not_a_count);
        if (with_class && !stock_class(arguments, scenario, name, count)) return false;
        for (size_t j = 0; !with_class && j < scenario->object_count; j++)
            scenario->objects[j].count = count;
    }
    return true;
}

bool flat_run_read_objects(const Arguments *arguments, const Option *option,
                           const PatrolSet *patrols, uint32_t unless_given, Scenario *scenario)
{
    scenario->objects = ARENA_ARRAY(arguments->arena, ScenarioObject, patrols->patrol_count);
    if (!scenario->objects) return false;
    list_classes(patrols, unless_given, scenario);
    return read_stocks(arguments, option, scenario, false) &&
           read_stocks(arguments, option, scenario, true);
}

static bool read_objects(const Arguments *arguments, const PatrolSet *patrols, Scenario *scenario)
{
    if (!flat_run_read_objects(arguments, &objects_option, patrols, 1, scenario)) return false;
    uint64_t total = patrols->patrol_count;
    for (size_t i = 0; i < scenario->object_count; i++) total += scenario->objects[i].count;
    if (total <= LIMIT_COUNT) return true;
    usage_error(arguments, "there are more patrols and objects than the limit of %d", LIMIT_COUNT);
    return false;
}

bool flat_run_read_server(const Arguments *arguments, const PatrolSet *patrols, Scenario *scenario)
{
    const char *quest_patrols = argument_value(arguments, &quest_patrols_option, "0");
    if (!parse_count(str_from(quest_patrols), &scenario->quest_patrols))
        return refuse(arguments, &quest_patrols_option, quest_patrols, not_a_count);
    return read_players(arguments, scenario) && read_objects(arguments, patrols, scenario);
}
