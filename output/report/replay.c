#include "output/report/replay.h"

#include "cli/console.h"
#include "cli/run/simulation.h"
#include "runtime/terrain/terrain.h"

enum {
    SHORTEST_FRAME_INTERVAL = MICROSECONDS_PER_SECOND / 4,
    MOST_FRAMES = 4000,
    MOST_MARKS = 1500000, // in all frames, which take 32 bytes for each
    MOST_RINGS = 8,
};

#define GRAIN_IN_METRES 0.04

// Doors

// On a terrain they are its zones, which may start closed.
static void find_doors(Replay *replay, const Play *play)
{
    const Terrain *terrain = muster_bundle_terrain(play->cast.bundle);
    for (size_t i = 0; play->navigator && muster_navigator_place(play->navigator, i); i++) {
        const muster_place *place = muster_navigator_place(play->navigator, i);
        if (place->door == 0) continue;
        const bool is_closed = terrain && !terrain->zones[place->door - 1].starts_open;
        VEC_PUSH(console_memory(), &replay->doors, (Door){place, place->point, is_closed});
    }
}

static void follow_door(Replay *replay, const PlayEvent *event)
{
    const bool closes = event->kind == PLAY_DOOR_CLOSES;
    bool is_known = false;
    for (size_t i = 0; i < replay->doors.count; i++) {
        if (!points_equal(event->at, replay->doors.items[i].at)) continue;
        replay->doors.items[i].is_closed = closes;
        is_known = true;
    }
    if (!is_known) VEC_PUSH(console_memory(), &replay->doors, (Door){NULL, event->at, closes});
}

// Frames

// Keeps the first frame of each interval, and the newest of all.
static void thin(Replay *replay)
{
    Frame *frames = replay->frames.items;
    size_t kept = 1;
    replay->interval *= 2;
    for (size_t i = 1; i < replay->frames.count; i++) {
        if (i + 1 == replay->frames.count ||
            frames[i].time / replay->interval > frames[kept - 1].time / replay->interval) {
            frames[kept++] = frames[i];
        } else {
            replay->mark_count -= frames[i].marks.count;
            VEC_FREE(console_memory(), &frames[i].marks);
        }
    }
    replay->frames.count = kept;
}

static void add_frame(Replay *replay, const Play *play)
{
    if (!VEC_RESERVE(console_memory(), &replay->frames, 1)) return;
    const Frame frame = {play->now, marks_gather(replay, play)};
    replay->frames.items[replay->frames.count++] = frame;
    replay->mark_count += frame.marks.count;
    while (replay->mark_count > MOST_MARKS) thin(replay);
}

void replay_start(Replay *replay, const Play *play)
{
    *replay = (Replay){.interval = SHORTEST_FRAME_INTERVAL,
                       .grain = GRAIN_IN_METRES / play->metres_per_unit};
    while (play->scenario->duration / replay->interval > MOST_FRAMES) replay->interval *= 2;
    find_doors(replay, play);
    add_frame(replay, play);
}

void replay_record(Replay *replay, const Play *play)
{
    for (size_t i = 0; i < play->events.count; i++) {
        const PlayEvent *event = &play->events.items[i];
        if (event->kind == PLAY_DOOR_CLOSES || event->kind == PLAY_DOOR_OPENS)
            follow_door(replay, event);
    }
    if (replay->frames.count == 0) return;
    Frame *last = &replay->frames.items[replay->frames.count - 1];
    if (play->now == 0) {
        // What happens at 0 takes a step of no length, so the first frame is taken again.
        VEC_FREE(console_memory(), &last->marks);
        replay->frames.count = replay->mark_count = 0;
    } else if (play->now / replay->interval == last->time / replay->interval &&
               !play_is_over(play)) {
        return;
    }
    add_frame(replay, play);
}

void replay_free(Replay *replay)
{
    for (size_t i = 0; i < replay->frames.count; i++)
        VEC_FREE(console_memory(), &replay->frames.items[i].marks);
    VEC_FREE(console_memory(), &replay->frames);
    VEC_FREE(console_memory(), &replay->doors);
}

// JSON

static cJSON *json_length(double length)
{
    return json_number(number_format_rounded(length, 9));
}

cJSON *replay_describe(const Replay *replay, const Play *play)
{
    const AmbientTable *ambient = play->cast.ambient;
    cJSON *json = cJSON_CreateObject();
    json_set(json, "unit", cJSON_CreateString(play->metres_per_unit == 1 ? "m" : "units"));
    json_set(json, "metres_per_unit", json_length(play->metres_per_unit));
    json_set(json, "grain", json_length(replay->grain));
    json_set(json, "is_sampled", cJSON_CreateBool(replay->is_sampled));
    cJSON *rings = json_set(json, "rings", cJSON_CreateArray());
    for (size_t i = 0; ambient && i < ambient->ring_count && i < MOST_RINGS; i++)
        json_append(rings,
                    json_length((double)ambient->rings[i].spawn_radius / play->metres_per_unit));
    return json;
}

void replay_describe_frames(Replay *replay, size_t most_bytes, int64_t step, cJSON *json)
{
    Buffer text = {.memory = console_memory()};
    frames_encode(&text, replay->frames.items, replay->frames.count);
    while (text.count > most_bytes && replay->frames.count > 2) {
        thin(replay);
        text.count = 0;
        frames_encode(&text, replay->frames.items, replay->frames.count);
    }
    json_set(json, "interval", json_number(seconds_text(replay->interval)));
    json_set(
        json, "is_thinned",
        cJSON_CreateBool(replay->interval > SHORTEST_FRAME_INTERVAL && replay->interval > step));
    json_set(json, "frames", cJSON_CreateString(buffer_terminated(&text)));
    buffer_free(&text);
}
