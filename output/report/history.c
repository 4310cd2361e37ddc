// The numbers that a report draws over time. A run is cut into equal spans, and a track has the
// mean or the peak of one number in each. Every step counts, however long the run is.
#include "output/report/parts.h"
#include "runtime/world.h"

enum { MOST_SPANS = 360, MOST_SPECIES = 48, DECIMALS = 2 };

typedef struct {
    const char *key; // in JSON
    size_t most;
    size_t (*count)(const Play *play);
    double (*read)(const Play *play, size_t index);
    bool takes_peaks;
} TrackKind;

typedef struct {
    const TrackKind *kind;
    size_t index;
    double value;   // since the last step
    double *values; // by span; for a mean, its sum over time
} Track;

struct History {
    Arena *arena;
    Track *tracks;
    size_t track_count;
    bool has_left_out; // tracks that there was no room for
    size_t span_count;
    size_t span; // that `now` is in
    int64_t now, duration;
};

static size_t count_all_species(const Play *play)
{
    return play_subject_count(play, SUBJECT_SPECIES);
}

static size_t count_species(const Play *play)
{
    return count_all_species(play) < MOST_SPECIES ? count_all_species(play) : MOST_SPECIES;
}

// The last that there is room for stands for all the rest. Asking the world for its summaries
// instead would change how their sums are rounded.
static double read_species(const Play *play, size_t index)
{
    const Population *population = &play->world->spawner.population;
    if (index < MOST_SPECIES - 1) return (double)population->kinds[index].summary.alive;
    uint64_t rest = population->animals.count;
    for (size_t i = 0; i < index; i++) rest -= population->kinds[i].summary.alive;
    return (double)rest;
}

static size_t count_wildlife(const Play *play)
{
    return play_subject_count(play, SUBJECT_WILDLIFE);
}

static double read_cost(const Play *play, size_t index)
{
    (void)index;
    return play_cost(play);
}

static size_t count_servers(const Play *play)
{
    return play->cast.patrols || play->scenario->band_count > 0;
}

static double read_players(const Play *play, size_t index)
{
    (void)index;
    return play->players_online;
}

static size_t count_categories(const Play *play)
{
    return play_subject_count(play, SUBJECT_CATEGORY);
}

static double read_up(const Play *play, size_t index)
{
    return muster_world_category(play->world, index)->up;
}

static double read_cap(const Play *play, size_t index)
{
    return muster_world_category(play->world, index)->cap;
}

static size_t count_groups(const Play *play)
{
    return play_subject_count(play, SUBJECT_GROUP);
}

static double read_lag(const Play *play, size_t index)
{
    return muster_crowd_group(play->crowd, play->squads[index].group)->lag;
}

static size_t count_weather(const Play *play)
{
    return play->scenario->weather_count;
}

// Of several tracks for one variable, the last is in force.
static double read_weather(const Play *play, size_t index)
{
    const WeatherTrack *tracks = play->scenario->weather;
    size_t last = play->scenario->weather_count - 1;
    while (!str_equal_nocase(tracks[last].variable.text, tracks[index].variable.text)) last--;
    return weather_at(&tracks[last], play->now);
}

static const TrackKind kinds[] = {
    {.key = "species", .most = MOST_SPECIES, .count = count_species, .read = read_species},
    {.key = "cost", .most = 1, .count = count_wildlife, .read = read_cost},
    {.key = "peak_cost",
     .most = 1,
     .count = count_wildlife,
     .read = read_cost,
     .takes_peaks = true},
    {.key = "players",
     .most = 1,
     .count = count_servers,
     .read = read_players,
     .takes_peaks = true},
    {.key = "up", .most = 48, .count = count_categories, .read = read_up, .takes_peaks = true},
    {.key = "cap", .most = 48, .count = count_categories, .read = read_cap, .takes_peaks = true},
    {.key = "lag", .most = 12, .count = count_groups, .read = read_lag, .takes_peaks = true},
    {.key = "weather", .most = 12, .count = count_weather, .read = read_weather},
};

static int64_t span_start(const History *history, size_t span)
{
    return history->duration * (int64_t)span / (int64_t)history->span_count;
}

// The tracks have kept their values for this long, in the current span.
static void hold(const History *history, int64_t time)
{
    for (size_t i = 0; i < history->track_count; i++) {
        const Track *track = &history->tracks[i];
        double *value = &track->values[history->span];
        if (!track->kind->takes_peaks) {
            *value += track->value * (double)time;
        } else if (track->value > *value) {
            *value = track->value;
        }
    }
}

void history_record(History *history, const Play *play)
{
    while (history->now < play->now) {
        const int64_t end = span_start(history, history->span + 1);
        const int64_t until = end < play->now ? end : play->now;
        hold(history, until - history->now);
        history->now = until;
        if (until == end && history->span + 1 < history->span_count) history->span++;
    }
    for (size_t i = 0; i < history->track_count; i++) {
        Track *track = &history->tracks[i];
        track->value = track->kind->read(play, track->index);
    }
    if (play_is_over(play)) hold(history, 0);
}

static void add_tracks(History *history, const Play *play, const TrackKind *kind)
{
    const size_t wanted = kind->count(play);
    const size_t count = wanted < kind->most ? wanted : kind->most;
    history->has_left_out |= count < wanted;
    for (size_t i = 0; i < count; i++) {
        double *values = ARENA_ARRAY(history->arena, double, history->span_count);
        for (size_t j = 0; values && kind->takes_peaks && j < history->span_count; j++)
            values[j] = NO_LIMIT; // below every count
        history->tracks[history->track_count++] =
            (Track){.kind = kind, .index = i, .values = values};
    }
}

History *history_new(Arena *arena, const Play *play)
{
    History *history = ARENA_NEW(arena, History);
    if (!history) return NULL;
    const int64_t steps = play->scenario->duration / play->scenario->step;
    size_t most_tracks = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) most_tracks += kinds[i].most;
    *history = (History){.arena = arena,
                         .tracks = ARENA_ARRAY(arena, Track, most_tracks),
                         .span_count = steps < MOST_SPANS ? (size_t)steps + !steps : MOST_SPANS,
                         .duration = play->scenario->duration};
    for (size_t i = 0; history->tracks && i < COUNT_OF(kinds); i++)
        add_tracks(history, play, &kinds[i]);
    if (arena->memory->exhausted) return NULL;
    history_record(history, play);
    return history;
}

static cJSON *describe_track(const History *history, const Track *track)
{
    cJSON *json = cJSON_CreateArray();
    for (size_t i = 0; i < history->span_count; i++) {
        const int64_t length = span_start(history, i + 1) - span_start(history, i);
        double value = track->values[i];
        if (!track->kind->takes_peaks) value = length > 0 ? value / (double)length : track->value;
        json_append(json, json_number(number_format_decimals(value, DECIMALS)));
    }
    return json;
}

cJSON *history_describe(const History *history, const Play *play)
{
    cJSON *json = cJSON_CreateObject();
    json_set(json, "spans", json_count(history->span_count));
    json_set(json, "has_left_out", cJSON_CreateBool(history->has_left_out));
    json_set(json, "has_other_species", cJSON_CreateBool(count_all_species(play) > MOST_SPECIES));
    cJSON *variables = json_set_array(json, "variables");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) json_set(json, kinds[i].key, cJSON_CreateArray());
    for (size_t i = 0; i < history->track_count; i++) {
        const Track *track = &history->tracks[i];
        json_append(cJSON_GetObjectItem(json, track->kind->key), describe_track(history, track));
        if (track->kind->read == read_weather)
            json_append(variables, json_name(play->scenario->weather[track->index].variable.text));
    }
    return json;
}
