// What there is to see in a play at one moment.
#include <stdlib.h>

#include "base/maths.h"
#include "cli/console.h"
#include "output/report/replay.h"
#include "runtime/groups/crowd.h"
#include "runtime/world.h"

enum { MOST_OF_A_KIND = 6000, MEMBER_ID_BITS = 20 };

// A script's numbers are exact up to 9e15.
#define MOST_GRAINS 1e15

typedef struct {
    const Play *play;
    double grain;
    Marks marks;
    size_t counts[MARK_KIND_COUNT]; // of all that there are, with those that are left out
} Gathering;

int mark_compare(const void *left, const void *right)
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
    return llround(fmax(fmin(length / gathering->grain, MOST_GRAINS), -MOST_GRAINS));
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
    VEC_PUSH(console_memory(), &gathering->marks, mark);
}

static void add_wildlife(Gathering *gathering)
{
    const Play *play = gathering->play;
    const Population *population = &play->world->spawner.population;
    gathering->counts[MARK_ANIMAL] = population->animals.count;
    for (size_t i = 0; i < population->animals.count; i++) {
        const Animal *animal = &population->animals.items[i];
        add(gathering, (Mark){animal->id, .owner = animal->species->kind, MARK_ANIMAL},
            animal->at.x / play->metres_per_unit, animal->at.y / play->metres_per_unit);
    }
    const uint8_t pose = pose_of(play->camera_heading.x, play->camera_heading.y, false);
    add(gathering, (Mark){.kind = MARK_CAMERA, pose}, play->camera.x, play->camera.y);
}

static void add_players(Gathering *gathering)
{
    const Play *play = gathering->play;
    gathering->counts[MARK_PLAYER] = play->places.count;
    for (size_t i = 0; i < play->walkers.count; i++) {
        const Walker *walker = &play->walkers.items[i];
        if (walker_is_online(play, walker))
            add(gathering, (Mark){i, .kind = MARK_PLAYER}, walker->at.x, walker->at.y);
    }
}

// `whole` is the mark of their group or patrol.
static void add_members(Gathering *gathering, muster_crowd *crowd, uint64_t group, Mark whole)
{
    for (size_t i = 0; muster_crowd_member(crowd, group, i); i++) {
        const muster_member *member = muster_crowd_member(crowd, group, i);
        Mark mark = {(whole.id << MEMBER_ID_BITS) + member->id, .owner = whole.owner, MARK_SOLDIER};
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
        const Mark mark = {patrol->id, .owner = patrol->index, MARK_PATROL,
                           pose_of(patrol->facing_x, patrol->facing_y, patrol->is_leaving)};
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
        const Mark mark = {i, .owner = i, MARK_GROUP};
        add(gathering, mark, group.anchor.x, group.anchor.y);
        add_members(gathering, play->crowd, id, mark);
        if (group.state == MUSTER_GROUP_IDLE) continue;
        const Vec3 goal = crowd_find(play->crowd, id)->goal;
        const uint8_t pose = group.state == MUSTER_GROUP_UNREACHABLE ? POSE_FLAG : 0;
        add(gathering, (Mark){i, .owner = i, MARK_GOAL, pose}, goal.x, goal.y);
    }
}

static void add_doors(Gathering *gathering, const Replay *replay)
{
    gathering->counts[MARK_DOOR] = replay->doors.count;
    for (size_t i = 0; i < replay->doors.count; i++) {
        const Door *door = &replay->doors.items[i];
        const Mark mark = {i, .owner = door->place ? door->place->door : 0, MARK_DOOR,
                           door->is_closed ? POSE_FLAG : 0};
        add(gathering, mark, door->at.x, door->at.y);
    }
}

Marks marks_gather(Replay *replay, const Play *play)
{
    Gathering gathering = {play, .grain = replay->grain};
    if (play->cast.ambient) add_wildlife(&gathering);
    add_players(&gathering);
    add_patrols(&gathering);
    add_groups(&gathering);
    add_doors(&gathering, replay);
    for (size_t i = 0; i < MARK_KIND_COUNT; i++)
        replay->is_sampled |= gathering.counts[i] > MOST_OF_A_KIND;
    if (gathering.marks.count > 0)
        qsort(gathering.marks.items, gathering.marks.count, sizeof(Mark), mark_compare);
    return gathering.marks;
}
