#include "output/report/replay.h"

#include <stdlib.h>

#include "base/maths.h"
#include "output/report/parts.h"
#include "runtime/groups/crowd.h"
#include "runtime/terrain/terrain.h"
#include "runtime/world.h"

enum {
    SHORTEST_FRAME_INTERVAL = MICROSECONDS_PER_SECOND / 4,
    MOST_FRAMES = 4000,
    MOST_MARKS = 1500000,  // in all frames, which take 32 bytes for each
    MOST_OF_A_KIND = 6000, // in one frame
    MOST_RINGS = 8,
    MEMBER_ID_BITS = 20,
};

#define GRAIN_IN_METRES 0.04
#define MOST_GRAINS 1e15 // a script's numbers are exact up to 9e15

// Doors

// On a terrain they are its zones, which may start closed.
static void find_doors(Replay *replay, const Play *play)
{
    const Terrain *terrain = muster_bundle_terrain(play->cast.bundle);
    for (size_t i = 0; play->navigator && muster_navigator_place(play->navigator, i); i++) {
        const muster_place *place = muster_navigator_place(play->navigator, i);
        if (place->door == 0) continue;
        const bool is_closed = terrain && !terrain->zones[place->door - 1].starts_open;
        VEC_PUSH(replay->memory, &replay->doors,
                 (Door){.place = place, .at = place->point, .is_closed = is_closed});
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
    if (!is_known)
        VEC_PUSH(replay->memory, &replay->doors, (Door){.at = event->at, .is_closed = closes});
}

// Marks: what there is to see at one moment

typedef struct {
    const Play *play;
    const Replay *replay;
    Marks marks;
    size_t counts[MARK_KIND_COUNT]; // of all that there are, with those that are left out
} Gathering;

static int mark_compare(const void *left, const void *right)
{
    const Mark *a = left;
    const Mark *b = right;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static uint8_t pose_of(double x, double y, bool is_flagged)
{
    const long facing = lround((maths_atan2(x, y) + 360) * POSE_FACINGS / 360) % POSE_FACINGS;
    return (uint8_t)(facing + (is_flagged ? POSE_FLAG : 0));
}

static int64_t grains(const Gathering *gathering, double length)
{
    return llround(fmax(fmin(length / gathering->replay->grain, MOST_GRAINS), -MOST_GRAINS));
}

// The choice among too many depends on the id alone, so that it holds from frame to frame.
static bool is_shown(const Gathering *gathering, MarkKind kind, uint64_t id)
{
    const size_t count = gathering->counts[kind];
    return count <= MOST_OF_A_KIND || random_mix(id) / MOST_OF_A_KIND < UINT64_MAX / count;
}

static void add(Gathering *gathering, Mark mark, double x, double y)
{
    if (!is_shown(gathering, mark.kind, mark.id)) return;
    mark.x = grains(gathering, x);
    mark.y = grains(gathering, y);
    VEC_PUSH(gathering->replay->memory, &gathering->marks, mark);
}

static void add_wildlife(Gathering *gathering)
{
    const Play *play = gathering->play;
    const Population *population = &play->world->spawner.population;
    gathering->counts[MARK_ANIMAL] = population->animals.count;
    for (size_t i = 0; i < population->animals.count; i++) {
        const Animal *animal = &population->animals.items[i];
        add(gathering,
            (Mark){.id = animal->id, .owner = animal->species->kind, .kind = MARK_ANIMAL},
            animal->at.x / play->metres_per_unit, animal->at.y / play->metres_per_unit);
    }
    const uint8_t pose = pose_of(play->camera_heading.x, play->camera_heading.y, false);
    add(gathering, (Mark){.kind = MARK_CAMERA, .pose = pose}, play->camera.x, play->camera.y);
}

static void add_players(Gathering *gathering)
{
    const Play *play = gathering->play;
    gathering->counts[MARK_PLAYER] = play->places.count;
    for (size_t i = 0; i < play->walkers.count; i++) {
        const Walker *walker = &play->walkers.items[i];
        if (walker_is_online(play, walker))
            add(gathering, (Mark){.id = i, .kind = MARK_PLAYER}, walker->at.x, walker->at.y);
    }
}

// `whole` is the mark of their group or patrol.
static void add_members(Gathering *gathering, muster_crowd *crowd, uint64_t group, Mark whole)
{
    for (size_t i = 0; muster_crowd_member(crowd, group, i); i++) {
        const muster_member *member = muster_crowd_member(crowd, group, i);
        Mark mark = {.id = (whole.id << MEMBER_ID_BITS) + member->id,
                     .owner = whole.owner,
                     .kind = MARK_SOLDIER};
        if (whole.kind == MARK_GROUP) {
            mark.kind = MARK_MEMBER;
            mark.pose = pose_of(member->facing_x, member->facing_y, member->is_cut_off);
        }
        add(gathering, mark, member->position.x, member->position.y);
    }
}

static void add_patrols(Gathering *gathering)
{
    const Play *play = gathering->play;
    gathering->counts[MARK_PATROL] = play->escorts.count;
    gathering->counts[MARK_SOLDIER] = play->soldiers ? play->soldiers->member_count : 0;
    for (size_t i = 0; i < play->escorts.count; i++) {
        const Escort *escort = &play->escorts.items[i];
        const muster_patrol *patrol = muster_world_patrol(play->world, escort->patrol);
        if (!patrol) continue;
        const Mark mark = {.id = patrol->id,
                           .owner = patrol->index,
                           .kind = MARK_PATROL,
                           .pose = pose_of(patrol->facing_x, patrol->facing_y, patrol->is_leaving)};
        add(gathering, mark, patrol->leader.x / play->metres_per_unit,
            patrol->leader.y / play->metres_per_unit);
        if (escort->group) add_members(gathering, play->soldiers, escort->group, mark);
    }
}

static void add_groups(Gathering *gathering)
{
    const Play *play = gathering->play;
    gathering->counts[MARK_GROUP] = gathering->counts[MARK_GOAL] = play->scenario->group_count;
    gathering->counts[MARK_MEMBER] = play->crowd->member_count;
    for (uint32_t i = 0; i < play->scenario->group_count; i++) {
        const uint64_t id = play->squads[i].group;
        const muster_group group = *muster_crowd_group(play->crowd, id);
        const Mark mark = {.id = i, .owner = i, .kind = MARK_GROUP};
        add(gathering, mark, group.anchor.x, group.anchor.y);
        add_members(gathering, play->crowd, id, mark);
        if (group.state == MUSTER_GROUP_IDLE) continue;
        const Vec3 goal = crowd_find(play->crowd, id)->goal;
        const uint8_t pose = group.state == MUSTER_GROUP_UNREACHABLE ? POSE_FLAG : 0;
        add(gathering, (Mark){.id = i, .owner = i, .kind = MARK_GOAL, .pose = pose}, goal.x,
            goal.y);
    }
}

static void add_doors(Gathering *gathering)
{
    const Replay *replay = gathering->replay;
    gathering->counts[MARK_DOOR] = replay->doors.count;
    for (size_t i = 0; i < replay->doors.count; i++) {
        const Door *door = &replay->doors.items[i];
        const Mark mark = {.id = i,
                           .owner = door->place ? door->place->door : 0,
                           .kind = MARK_DOOR,
                           .pose = door->is_closed ? POSE_FLAG : 0};
        add(gathering, mark, door->at.x, door->at.y);
    }
}

static Marks marks_gather(Replay *replay, const Play *play)
{
    Gathering gathering = {.play = play, .replay = replay};
    if (play->cast.ambient) add_wildlife(&gathering);
    add_players(&gathering);
    add_patrols(&gathering);
    add_groups(&gathering);
    add_doors(&gathering);
    for (size_t i = 0; i < MARK_KIND_COUNT; i++)
        replay->is_sampled |= gathering.counts[i] > MOST_OF_A_KIND;
    if (gathering.marks.count > 0)
        qsort(gathering.marks.items, gathering.marks.count, sizeof(Mark), mark_compare);
    return gathering.marks;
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
            VEC_FREE(replay->memory, &frames[i].marks);
        }
    }
    replay->frames.count = kept;
}

static void add_frame(Replay *replay, const Play *play)
{
    if (!VEC_RESERVE(replay->memory, &replay->frames, 1)) return;
    const Frame frame = {.time = play->now, .marks = marks_gather(replay, play)};
    replay->frames.items[replay->frames.count++] = frame;
    replay->mark_count += frame.marks.count;
    while (replay->mark_count > MOST_MARKS) thin(replay);
}

void replay_start(Replay *replay, Memory *memory, const Play *play)
{
    *replay = (Replay){.memory = memory,
                       .interval = SHORTEST_FRAME_INTERVAL,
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
        VEC_FREE(replay->memory, &last->marks);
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
        VEC_FREE(replay->memory, &replay->frames.items[i].marks);
    VEC_FREE(replay->memory, &replay->frames);
    VEC_FREE(replay->memory, &replay->doors);
}

// Frames as text, which web/report/frames.js reads. Each says how it differs from the one before,
// so whatever stands still costs nothing.
//
//     frame  = microseconds { run } 0
//     run    = 4 * count + edit, and then for each mark that is changed or added:
//     change = east north pose
//     add    = kind owner change       from the origin
//
// A number is digits of base64url, lowest first, each with five bits and a sixth for "more follow".
// A signed number n is 2n, or -2n - 1 if it is negative.

typedef enum { EDIT_KEEP, EDIT_DROP, EDIT_CHANGE, EDIT_ADD, EDIT_COUNT, EDIT_NONE } Edit;

// The marks of two frames that have not been compared yet.
typedef struct {
    const Marks *earlier_marks, *later_marks;
    size_t earlier, later;
} Cursor;

static void put_unsigned(Buffer *out, uint64_t value)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    for (; value >= 32; value /= 32) buffer_push(out, digits[32 + value % 32]);
    buffer_push(out, digits[value]);
}

static void put_signed(Buffer *out, int64_t value)
{
    put_unsigned(out, (uint64_t)(value < 0 ? -2 * value - 1 : 2 * value));
}

static Edit next_edit(Cursor at)
{
    if (at.later == at.later_marks->count) return EDIT_NONE;
    if (at.earlier == at.earlier_marks->count) return EDIT_ADD;
    const Mark *was = &at.earlier_marks->items[at.earlier];
    const Mark *is = &at.later_marks->items[at.later];
    const int order = mark_compare(was, is);
    if (order != 0) return order < 0 ? EDIT_DROP : EDIT_ADD;
    return was->x == is->x && was->y == is->y && was->pose == is->pose ? EDIT_KEEP : EDIT_CHANGE;
}

static Cursor after(Cursor at, Edit edit)
{
    at.earlier += edit != EDIT_ADD;
    at.later += edit != EDIT_DROP;
    return at;
}

static void put_mark(Buffer *out, Cursor at, Edit edit)
{
    const Mark *mark = &at.later_marks->items[at.later];
    const Mark before = edit == EDIT_CHANGE ? at.earlier_marks->items[at.earlier] : (Mark){0};
    if (edit == EDIT_ADD) {
        put_unsigned(out, mark->kind);
        put_unsigned(out, mark->owner);
    }
    put_signed(out, mark->x - before.x);
    put_signed(out, mark->y - before.y);
    put_unsigned(out, mark->pose);
}

static Cursor put_run(Buffer *out, Cursor at, Edit edit)
{
    size_t count = 0;
    for (Cursor ahead = at; next_edit(ahead) == edit; ahead = after(ahead, edit)) count++;
    put_unsigned(out, EDIT_COUNT * count + edit);
    for (; count > 0; count--, at = after(at, edit)) {
        if (edit == EDIT_CHANGE || edit == EDIT_ADD) put_mark(out, at, edit);
    }
    return at;
}

static void frames_encode(Buffer *out, const Frame *frames, size_t count)
{
    const Marks none = {0};
    for (size_t i = 0; i < count; i++) {
        Cursor at = {.earlier_marks = i > 0 ? &frames[i - 1].marks : &none,
                     .later_marks = &frames[i].marks};
        put_unsigned(out, (uint64_t)frames[i].time);
        while (next_edit(at) != EDIT_NONE) at = put_run(out, at, next_edit(at));
        put_unsigned(out, 0);
    }
}

// JSON

cJSON *replay_describe(const Replay *replay, const Play *play)
{
    const AmbientTable *ambient = play->cast.ambient;
    cJSON *json = cJSON_CreateObject();
    json_set(json, "unit", cJSON_CreateString(play->metres_per_unit == 1 ? "m" : "units"));
    json_set(json, "metres_per_unit", json_number(length_text(play->metres_per_unit)));
    json_set(json, "grain", json_number(length_text(replay->grain)));
    json_set(json, "is_sampled", cJSON_CreateBool(replay->is_sampled));
    cJSON *rings = json_set_array(json, "rings");
    for (size_t i = 0; ambient && i < ambient->ring_count && i < MOST_RINGS; i++)
        json_append(rings, json_number(length_text((double)ambient->rings[i].spawn_radius /
                                                   play->metres_per_unit)));
    return json;
}

void replay_describe_frames(Replay *replay, size_t most_bytes, int64_t step, cJSON *json)
{
    Buffer text = {.memory = replay->memory};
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
