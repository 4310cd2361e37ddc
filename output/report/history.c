// The numbers that a report draws over time. A run is cut into equal spans, and a track has the
// mean or the peak of one number in each. Every step counts, however long the run is.
#include "output/report/parts.h"
#include "runtime/world.h"

enum { MOST_SPANS = 360, MOST_SPECIES = 48, DECIMALS = 2 };

typedef enum { SPECIES, COST, PLAYERS, PATROLS_UP, CAP, SOLDIERS, LAG, WEATHER } Reading;

typedef struct {
    const char *key; // in JSON
    Reading reading;
    size_t most;
    bool takes_peaks;
} TrackKind;

static const TrackKind kinds[] = {
    {.key = "species", .reading = SPECIES, .most = MOST_SPECIES},
    {.key = "cost", .reading = COST, .most = 1},
    {.key = "peak_cost", .reading = COST, .most = 1, .takes_peaks = true},
    {.key = "players", .reading = PLAYERS, .most = 1, .takes_peaks = true},
    {.key = "up", .reading = PATROLS_UP, .most = 48, .takes_peaks = true},
    {.key = "cap", .reading = CAP, .most = 48, .takes_peaks = true},
    {.key = "soldiers", .reading = SOLDIERS, .most = 1, .takes_peaks = true},
    {.key = "lag", .reading = LAG, .most = 12, .takes_peaks = true},
    {.key = "weather", .reading = WEATHER, .most = 12},
};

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

// Of several tracks for one variable, the last is in force.
static double read_weather(const Play *play, size_t index)
{
    const WeatherTrack *tracks = play->scenario->weather;
    size_t last = play->scenario->weather_count - 1;
    while (!str_equal_nocase(tracks[last].variable.text, tracks[index].variable.text)) last--;
    return weather_at(&tracks[last], play->now);
}

static double read_track(const Play *play, const Track *track)
{
    const size_t index = track->index;
    switch (track->kind->reading) {
    case SPECIES: return read_species(play, index);
    case COST: return play_cost(play);
    case PLAYERS: return play->players_online;
    case PATROLS_UP: return muster_world_category(play->world, index)->up;
    case CAP: return muster_world_category(play->world, index)->cap;
    case SOLDIERS: return (double)play_global(play)->soldiers;
    case LAG: return muster_crowd_group(play->crowd, play->squads[index].group)->lag;
    case WEATHER: return read_weather(play, index);
    }
    return 0;
}

static size_t count_subjects(const Play *play, Reading reading)
{
    switch (reading) {
    case SPECIES: return play_subject_count(play, SUBJECT_SPECIES);
    case COST: return play_subject_count(play, SUBJECT_WILDLIFE);
    case PLAYERS: return play->cast.patrols || play->scenario->band_count > 0;
    case PATROLS_UP:
    case CAP: return play_subject_count(play, SUBJECT_CATEGORY);
    case SOLDIERS: return play->cast.patrols != NULL;
    case LAG: return play_subject_count(play, SUBJECT_GROUP);
    case WEATHER: return play->scenario->weather_count;
    }
    return 0;
}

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
    for (size_t i = 0; i < history->track_count; i++)
        history->tracks[i].value = read_track(play, &history->tracks[i]);
    if (play_is_over(play)) hold(history, 0);
}

static void add_tracks(History *history, const Play *play, const TrackKind *kind)
{
    const size_t wanted = count_subjects(play, kind->reading);
    const size_t count = wanted < kind->most ? wanted : kind->most;
    history->has_left_out |= count < wanted && kind->reading != SPECIES;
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
    json_set(json, "has_other_species",
             cJSON_CreateBool(count_subjects(play, SPECIES) > MOST_SPECIES));
    cJSON *variables = json_set_array(json, "variables");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) json_set_array(json, kinds[i].key);
    for (size_t i = 0; i < history->track_count; i++) {
        const Track *track = &history->tracks[i];
        json_append(cJSON_GetObjectItem(json, track->kind->key), describe_track(history, track));
        if (track->kind->reading == WEATHER)
            json_append(variables, json_name(play->scenario->weather[track->index].variable.text));
    }
    return json;
}
