#include "cli/simulation_server.h"

#include <math.h>

#include "base/limits.h"
#include "base/map.h"
#include "base/number.h"
#include "base/suggest.h"
#include "cli/console.h"

const Option players_online_option = {
    "players", 0, "N|T:N,...", "the players online, throughout or from each second T (default 1)"};
const Option objects_option = {
    "objects", 0, "N|CLASS=N",
    "how many objects the map has of each ObjectClassName, or of one (default 1); may repeat"};
const Option quest_patrols_option = {"quest-patrols", 0, "N",
                                     "how many quest patrols are up throughout (default 0)"};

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
static const char *parse_change(Str text, PlayerChange *change)
{
    double seconds = 0;
    if (str_contains(text, ':') && (!number_parse_double(str_trim(str_cut(&text, ':')), &seconds) ||
                                    seconds < 0 || seconds > LIMIT_MAGNITUDE)) {
        return "a time is a number of seconds from 0 to a billion";
    }
    change->time = llround(seconds * MICROSECONDS_PER_SECOND);
    return parse_count(text, &change->players) ? NULL : not_a_count;
}

static bool read_players(const Arguments *arguments, FlatServer *server)
{
    const char *text = argument_value(arguments, &players_online_option, "1");
    size_t count = 1;
    for (const char *c = text; *c; c++) count += *c == ',';
    PlayerChange *changes = ARENA_ARRAY(arguments->arena, PlayerChange, count + 1);
    if (!changes) return false;

    Str rest = str_from(text);
    for (size_t i = 1; i <= count; i++) {
        const char *fault = parse_change(str_cut(&rest, ','), &changes[i]);
        if (!fault && i > 1 && changes[i].time <= changes[i - 1].time)
            fault = "each time must be later than the one before, as in 0:5,600:35";
        if (fault) return refuse(arguments, &players_online_option, text, fault);
    }
    const bool starts_empty = changes[1].time > 0;
    server->changes = starts_empty ? changes : changes + 1;
    server->change_count = count + starts_empty;
    return true;
}

static void list_classes(const PatrolSet *patrols, FlatServer *server)
{
    Map listed = {console_memory(), .ignores_case = true};
    for (size_t i = 0; i < patrols->patrol_count; i++) {
        const Str name = patrols->patrols[i].object_class;
        if (name.length == 0 || map_get(&listed, name)) continue;
        server->objects[server->class_count] = (ObjectStock){name, 1};
        map_put(&listed, name, &server->objects[server->class_count++]);
    }
    map_free(&listed);
}

static bool stock_class(const Arguments *arguments, FlatServer *server, Str name, uint32_t count)
{
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < server->class_count; i++) {
        if (str_equal_nocase(server->objects[i].class_name, name)) {
            server->objects[i].count = count;
            return true;
        }
        suggest_consider(&suggestion, server->objects[i].class_name);
    }
    usage_error(arguments, "no patrol has the ObjectClassName '%.*s'%s", STR_ARG(name),
                did_you_mean(arguments->arena, "", suggestion.best));
    return false;
}

// Takes either the words that name a class, or those that do not.
static bool read_stocks(const Arguments *arguments, FlatServer *server, bool with_class)
{
    const StringList words = argument_values(arguments, &objects_option);
    for (size_t i = 0; i < words.count; i++) {
        Str text = str_from(words.items[i]);
        if (str_contains(text, '=') != with_class) continue;
        const Str name = with_class ? str_trim(str_cut(&text, '=')) : STR("");
        uint32_t count = 0;
        if (!parse_count(text, &count))
            return refuse(arguments, &objects_option, words.items[i], not_a_count);
        if (with_class && !stock_class(arguments, server, name, count)) return false;
        for (size_t j = 0; !with_class && j < server->class_count; j++)
            server->objects[j].count = count;
    }
    return true;
}

static bool read_objects(const Arguments *arguments, const PatrolSet *patrols, FlatServer *server)
{
    server->objects = ARENA_ARRAY(arguments->arena, ObjectStock, patrols->patrol_count);
    if (!server->objects) return false;
    list_classes(patrols, server);
    if (!read_stocks(arguments, server, false) || !read_stocks(arguments, server, true))
        return false;

    uint64_t total = patrols->patrol_count;
    for (size_t i = 0; i < server->class_count; i++) total += server->objects[i].count;
    if (total <= LIMIT_COUNT) return true;
    usage_error(arguments, "there are more patrols and objects than the limit of %d", LIMIT_COUNT);
    return false;
}

bool server_read(const Arguments *arguments, const PatrolSet *patrols, FlatServer *server)
{
    const char *quest_patrols = argument_value(arguments, &quest_patrols_option, "0");
    if (!parse_count(str_from(quest_patrols), &server->quest_patrols))
        return refuse(arguments, &quest_patrols_option, quest_patrols, not_a_count);
    return read_players(arguments, server) && read_objects(arguments, patrols, server);
}

muster_status server_furnish(const FlatServer *server, muster_world *world)
{
    muster_status status = muster_world_set_quest_patrols(world, server->quest_patrols);
    for (size_t i = 0; i < server->class_count; i++) {
        const ObjectStock *stock = &server->objects[i];
        for (size_t j = 0; j < stock->count && status == MUSTER_OK; j++) {
            status =
                muster_world_add_object(world, stock->class_name.start, (muster_point){0}, 0, NULL);
        }
    }
    return status;
}
