// Where a mapper can put clusterportal brushes, so that bspc makes smaller clusters.
#ifndef ANALYSIS_ADVICE_PORTAL_ADVICE_H
#define ANALYSIS_ADVICE_PORTAL_ADVICE_H

#include "compile/maps/map_model.h"

typedef struct {
    Box box;                      // on whole units
    bool is_plain;                // its shape keeps all the mapping guide's rules
    const PortalVerdict *verdict; // in `after`, where it works
} PortalProposal;

typedef struct {
    const MapModel *before;
    const MapModel *after; // with the proposals in place; `before` if there are none
    const PortalProposal *proposals;
    size_t proposal_count;

    uint32_t largest_in_aas; // the largest cluster of an .aas that fits the map, or 0
    uint32_t largest_good;   // for our areas; it is lower if the .aas shows that bspc makes more
    size_t passage_count;    // that were tried
    size_t revived_count;    // of the map's own dropped clusterportals, those that now work
} PortalAdvice;

// `map` must have areas of our own, built like bspc's. False if memory ran out.
bool portal_advice_make(Arena *arena, const MapModel *map, const Workers *workers,
                        PortalAdvice *advice);

#endif
