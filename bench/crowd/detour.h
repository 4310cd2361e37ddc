// DetourCrowd, behind a C interface: agents on one flat polygon, with separation only.
#ifndef BENCH_CROWD_DETOUR_H
#define BENCH_CROWD_DETOUR_H

#include <muster/formations.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Detour Detour;

typedef struct {
    const muster_vector *starts, *goals; // at most `half_side` from 0
    size_t count;
    float half_side;
    float speed, acceleration;
    float range; // of separation
} DetourScene;

// NULL on failure.
Detour *detour_new(const DetourScene *scene);
void detour_free(Detour *detour);

void detour_tick(Detour *detour, float seconds);
muster_vector detour_position(Detour *detour, size_t agent);

#ifdef __cplusplus
}
#endif

#endif
