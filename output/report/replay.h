// Where everything was in a run, as frames for a report to play. The interval between frames
// doubles whenever there are too many, so a replay's size is bounded whatever the run.
#ifndef OUTPUT_REPORT_REPLAY_H
#define OUTPUT_REPORT_REPLAY_H

#include "output/json.h"
#include "runtime/scenarios/play.h"

// In the order that they are drawn in. web/report/frames.js has the same numbers.
typedef enum {
    MARK_DOOR,
    MARK_GOAL,
    MARK_ANIMAL,
    MARK_PLAYER,
    MARK_SOLDIER,
    MARK_PATROL,
    MARK_MEMBER,
    MARK_GROUP,
    MARK_CAMERA,
    MARK_KIND_COUNT,
} MarkKind;

// A pose is a facing, in 64ths of a turn clockwise from north, and a flag for a door that is
// closed, a goal that is unreachable, a patrol that is leaving or a member who is cut off.
enum { POSE_FACINGS = 64, POSE_FLAG = POSE_FACINGS };

// One thing in one frame.
typedef struct {
    uint64_t id;    // among its kind
    int64_t x, y;   // in grains
    uint32_t owner; // its species, group or door, or its patrol's place in the file
    uint8_t kind, pose;
} Mark;

typedef VEC(Mark) Marks;

typedef struct {
    int64_t time;
    Marks marks; // in the order of their kinds, and then of their ids
} Frame;

typedef struct {
    const muster_place *place; // NULL for an area that was closed as if it were a door
    muster_point at;
    bool is_closed;
} Door;

typedef struct {
    Memory *memory;
    VEC(Frame) frames;
    size_t mark_count; // of them all
    int64_t interval;
    double grain; // in the ground's unit
    VEC(Door) doors;
    bool is_sampled; // some frame has only a share of the things of a kind
} Replay;

void replay_start(Replay *replay, Memory *memory, const Play *play);
void replay_free(Replay *replay);

// After each step.
void replay_record(Replay *replay, const Play *play);

// When the play is over: the fields of ReplayData in web/report/data.d.ts that depend on it.
cJSON *replay_describe(const Replay *replay, const Play *play);

// Adds the other fields, once the frames are thinned to fit `most_bytes`.
void replay_describe_frames(Replay *replay, size_t most_bytes, int64_t step, cJSON *json);

#endif
