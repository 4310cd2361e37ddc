// The events that a report marks under its replay. Those within one second of the run are a moment,
// and stay together. Of too many moments, it keeps a half, a quarter and so on.
#include <assert.h>
#include <stdio.h>

#include "base/random.h"
#include "output/report/parts.h"

// A sample is thinned only between moments, so it may hold as many as both together.
enum { MOST_KEPT = 600, MOST_IN_A_MOMENT = 300 };

typedef struct {
    const char *nameless; // NULL for a patrol, which has its index
    const char *verb, *plural_verb;
    const char *tone; // a class in page.css
} Wording;

static const Wording patrol_wordings[] = {
    [MUSTER_EVENT_PATROL_SPAWN] = {NULL, "spawns", "spawn", "minor"},
    [MUSTER_EVENT_PATROL_LEAVE] = {NULL, "is forced out", "are forced out", "minor"},
    [MUSTER_EVENT_PATROL_DESPAWN] = {NULL, "despawns", "despawn", "minor"},
};

static const Wording scripted_wordings[] = {
    [PLAY_GROUP_ARRIVES] = {"A group", "arrives", "arrive", "good"},
    [PLAY_GOAL_IS_UNREACHABLE] = {"A group", "cannot reach its goal", "cannot reach their goals",
                                  "bad"},
    [PLAY_GROUP_REFORMS] = {"A group", "changes formation", "change formation", "plain"},
    [PLAY_CASUALTY] = {"A group", "loses a member", "each lose a member", "bad"},
    [PLAY_PATROL_IS_WIPED_OUT] = {NULL, "is wiped out", "are wiped out", "bad"},
    [PLAY_DOOR_CLOSES] = {"A door", "closes", "close", "plain"},
    [PLAY_DOOR_OPENS] = {"A door", "opens", "open", "plain"},
};

typedef struct {
    int64_t time;
    const Wording *wording;
    const char *name;
    const char *cap; // that forced a patrol out; or NULL
    uint32_t index;  // a patrol's place in its file
    uint64_t moment; // counts those of its sample from 0
} TimelineEvent;

typedef struct {
    TimelineEvent kept[MOST_KEPT + MOST_IN_A_MOMENT];
    size_t kept_count;
    uint64_t seen, moments;
    int64_t second;          // of the latest moment
    uint64_t seen_in_moment; // of its events
    unsigned halvings;
} EventSample;

// Patrols and arrivals are sampled apart, since they can be so many as to crowd out the rest.
enum { SAMPLE_OF_PATROLS, SAMPLE_OF_SCRIPT, SAMPLE_OF_ARRIVALS, SAMPLE_COUNT };

struct Timeline {
    EventSample samples[SAMPLE_COUNT];
};

Timeline *timeline_new(Arena *arena)
{
    return ARENA_NEW(arena, Timeline);
}

// By a hash, since every second moment of a regular cycle could miss one kind of event altogether.
static bool is_sampled(const EventSample *sample, uint64_t moment)
{
    return random_mix(moment) % (UINT64_C(1) << sample->halvings) == 0;
}

static void halve(EventSample *sample)
{
    sample->halvings++;
    size_t count = 0;
    for (size_t i = 0; i < sample->kept_count; i++) {
        if (is_sampled(sample, sample->kept[i].moment)) sample->kept[count++] = sample->kept[i];
    }
    sample->kept_count = count;
}

static void start_moment(EventSample *sample, int64_t second)
{
    while (sample->kept_count >= MOST_KEPT && is_sampled(sample, sample->moments)) halve(sample);
    sample->moments++;
    sample->second = second;
    sample->seen_in_moment = 0;
}

static void offer(EventSample *sample, TimelineEvent event)
{
    const int64_t second = event.time / MICROSECONDS_PER_SECOND;
    if (sample->seen++ == 0 || second != sample->second) start_moment(sample, second);
    event.moment = sample->moments - 1;
    if (sample->seen_in_moment++ >= MOST_IN_A_MOMENT || !is_sampled(sample, event.moment)) return;
    assert(sample->kept_count < COUNT_OF(sample->kept));
    sample->kept[sample->kept_count++] = event;
}

void timeline_record(Timeline *timeline, const Play *play)
{
    for (size_t i = 0; play->cast.patrols && muster_world_event(play->world, i); i++) {
        const muster_event *event = muster_world_event(play->world, i);
        if (!event->category) continue;
        offer(&timeline->samples[SAMPLE_OF_PATROLS],
              (TimelineEvent){.time = event->time,
                              .wording = &patrol_wordings[event->kind],
                              .name = event->name,
                              .cap = event->cap,
                              .index = event->index});
    }
    for (size_t i = 0; i < play->events.count; i++) {
        const PlayEvent *event = &play->events.items[i];
        const bool is_arrival = event->kind == PLAY_GROUP_ARRIVES;
        offer(&timeline->samples[is_arrival ? SAMPLE_OF_ARRIVALS : SAMPLE_OF_SCRIPT],
              (TimelineEvent){.time = play->now,
                              .wording = &scripted_wordings[event->kind],
                              .name = event->name,
                              .index = event->patrol.index});
    }
}

static cJSON *describe_name(const TimelineEvent *event)
{
    if (*event->name) return json_name(str_from(event->name));
    if (event->wording->nameless) return cJSON_CreateString(event->wording->nameless);
    char name[sizeof "#4294967295"];
    snprintf(name, sizeof name, "#%u", (unsigned)event->index);
    return cJSON_CreateString(name);
}

static cJSON *describe_event(const TimelineEvent *event)
{
    const Wording *wording = event->wording;
    cJSON *json = cJSON_CreateObject();
    json_set(json, "t", json_number(seconds_text(event->time)));
    json_set(json, "name", describe_name(event));
    if (!wording->nameless) json_set(json, "patrol", json_count(event->index));
    json_set(json, "verb", cJSON_CreateString(wording->verb));
    json_set(json, "plural_verb", cJSON_CreateString(wording->plural_verb));
    if (event->cap) json_set(json, "cap", json_name(str_from(event->cap)));
    json_set(json, "tone", cJSON_CreateString(wording->tone));
    return json;
}

void timeline_describe(const Timeline *timeline, cJSON *json)
{
    cJSON *events = json_set_array(json, "events");
    uint64_t seen = 0;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        const EventSample *sample = &timeline->samples[i];
        for (size_t j = 0; j < sample->kept_count; j++)
            json_append(events, describe_event(&sample->kept[j]));
        seen += sample->seen;
    }
    json_set(json, "event_count", json_count(seen));
}
