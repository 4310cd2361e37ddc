#include "runtime/stage.h"

const char *const standard_variable_names[STANDARD_VARIABLE_COUNT] = {
    [MUSTER_RAIN] = "rain",
    [MUSTER_NIGHT] = "night",
    [MUSTER_MEADOW] = "meadow",
    [MUSTER_TREES] = "trees",
    [MUSTER_HILLS] = "hills",
    [MUSTER_HOUSES] = "houses",
    [MUSTER_WINDY] = "windy",
    [MUSTER_FOREST] = "forest",
    [MUSTER_DEAD_BODY] = "deadBody",
    [MUSTER_SEA] = "sea",
    [MUSTER_WATER_DEPTH] = "waterDepth",
    [MUSTER_CAMERA_DEPTH] = "camDepth",
};

uint32_t stage_variable_index(Stage *stage, Str name)
{
    const uint32_t *known = map_get(&stage->variables_by_name, name);
    if (known) return *known;

    const uint32_t added = (uint32_t)stage->variables.count;
    VEC_PUSH(&stage->memory, &stage->variables, name);
    map_put(&stage->variables_by_name, name, arena_copy(&stage->arena, &added, 1, sizeof added));
    return added;
}

void stage_sample(Stage *stage, Point at)
{
    memset(stage->environment, 0, stage->variables.count * sizeof *stage->environment);
    if (stage->terrain) {
        const double altitude = stage->camera.altitude;
        terrain_sample(stage->terrain, stage->hills, at.x, at.y, stage->environment);
        if (altitude < 0) stage->environment[MUSTER_CAMERA_DEPTH] = (float)-altitude;
    }
    if (stage->host.sample) stage->host.sample(stage->host.user, at.x, at.y, stage->environment);
}

bool stage_announce(Stage *stage, muster_event_kind kind, uint64_t id, Str name, Point at)
{
    const muster_event event = {kind, stage->now, id, name.start, at.x, at.y, NULL, 0, NULL};
    return VEC_PUSH(&stage->memory, &stage->events, event);
}
