#include "cli/timeline.h"

#include "cli/console.h"
#include "cli/page_json.h"
#include "cli/simulation.h"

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
            offer(&timeline->patrols,
                  (Moment){event->time, &patrol_wordings[event->kind], event->name});
    }
    for (size_t i = 0; i < play->events.count; i++) {
        const PlayEvent *event = &play->events.items[i];
        offer(&timeline->scripted,
              (Moment){play->now, &scripted_wordings[event->kind], event->name});
    }
}

void timeline_describe(const Timeline *timeline, cJSON *json)
{
    const MomentSample *samples[] = {&timeline->patrols, &timeline->scripted};
    json_set(json, "event_count", json_count(timeline->patrols.seen + timeline->scripted.seen));
    cJSON *events = json_set(json, "events", cJSON_CreateArray());
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        for (size_t j = 0; j < samples[i]->kept.count; j++) {
            const Moment *moment = &samples[i]->kept.items[j];
            cJSON *event = json_append(events, cJSON_CreateObject());
            json_set(event, "t", json_number(seconds_text(moment->time)));
            json_set(event, "name",
                     json_name(str_from(*moment->name ? moment->name : moment->wording->nameless)));
            json_set(event, "verb", cJSON_CreateString(moment->wording->verb));
            json_set(event, "tone", cJSON_CreateString(moment->wording->tone));
        }
    }
}

void timeline_free(Timeline *timeline)
{
    VEC_FREE(console_memory(), &timeline->scripted.kept);
    VEC_FREE(console_memory(), &timeline->patrols.kept);
}
