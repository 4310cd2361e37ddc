#include "cli/page/timeline.h"

#include "cli/console.h"
#include "cli/page/page_json.h"
#include "cli/run/simulation.h"

enum { MOST_KEPT = 600 };

typedef struct Wording {
    const char *nameless, *verb;
    const char *tone; // a class in page.css
} Wording;

static const Wording patrol_wordings[] = {
    [MUSTER_EVENT_PATROL_SPAWN] = {"A patrol", "spawns", "minor"},
    [MUSTER_EVENT_PATROL_LEAVE] = {"A patrol", "is forced out by a cap", "minor"},
    [MUSTER_EVENT_PATROL_DESPAWN] = {"A patrol", "despawns", "minor"},
};

static const Wording scripted_wordings[] = {
    [PLAY_GROUP_ARRIVES] = {"A group", "arrives", "good"},
    [PLAY_GOAL_IS_UNREACHABLE] = {"A group", "cannot reach its goal", "bad"},
    [PLAY_GROUP_REFORMS] = {"A group", "changes formation", "plain"},
    [PLAY_CASUALTY] = {"A group", "loses a member", "bad"},
    [PLAY_PATROL_IS_WIPED_OUT] = {"A patrol", "is wiped out", "bad"},
    [PLAY_DOOR_CLOSES] = {"A door", "closes", "plain"},
    [PLAY_DOOR_OPENS] = {"A door", "opens", "plain"},
};

static void offer(MomentSample *sample, Moment moment)
{
    if (sample->seen++ % (UINT64_C(1) << sample->halvings) != 0) return;
    if (sample->kept.count == MOST_KEPT) {
        sample->kept.count /= 2;
        for (size_t i = 0; i < sample->kept.count; i++)
            sample->kept.items[i] = sample->kept.items[2 * i];
        sample->halvings++;
    }
    VEC_PUSH(console_memory(), &sample->kept, moment);
}

void timeline_record(Timeline *timeline, const Play *play)
{
    for (size_t i = 0; play->cast.patrols && muster_world_event(play->world, i); i++) {
        const muster_event *event = muster_world_event(play->world, i);
        if (event->category)
            offer(&timeline->samples[MOMENTS_OF_PATROLS],
                  (Moment){event->time, &patrol_wordings[event->kind], event->name});
    }
    for (size_t i = 0; i < play->events.count; i++) {
        const PlayEvent *event = &play->events.items[i];
        const bool is_arrival = event->kind == PLAY_GROUP_ARRIVES;
        offer(&timeline->samples[is_arrival ? MOMENTS_OF_ARRIVAL : MOMENTS_SCRIPTED],
              (Moment){play->now, &scripted_wordings[event->kind], event->name});
    }
}

static cJSON *describe_moment(const Moment *moment)
{
    const Wording *wording = moment->wording;
    cJSON *json = cJSON_CreateObject();
    json_set(json, "t", json_number(seconds_text(moment->time)));
    json_set(json, "name", json_name(str_from(*moment->name ? moment->name : wording->nameless)));
    json_set(json, "verb", cJSON_CreateString(wording->verb));
    json_set(json, "tone", cJSON_CreateString(wording->tone));
    return json;
}

void timeline_describe(const Timeline *timeline, cJSON *json)
{
    cJSON *events = json_set(json, "events", cJSON_CreateArray());
    uint64_t seen = 0;
    for (size_t i = 0; i < MOMENT_SORT_COUNT; i++) {
        const MomentSample *sample = &timeline->samples[i];
        for (size_t j = 0; j < sample->kept.count; j++)
            json_append(events, describe_moment(&sample->kept.items[j]));
        seen += sample->seen;
    }
    json_set(json, "event_count", json_count(seen));
}

void timeline_free(Timeline *timeline)
{
    for (size_t i = 0; i < MOMENT_SORT_COUNT; i++)
        VEC_FREE(console_memory(), &timeline->samples[i].kept);
}
