// The numbers that a run comes to. Expectations are about them, and many runs are summed up by
// them.
#ifndef RUNTIME_SCENARIOS_MEASURES_H
#define RUNTIME_SCENARIOS_MEASURES_H

#include "base/str.h"

typedef enum {
    SUBJECT_SPECIES,
    SUBJECT_WILDLIFE, // all of it; there is just one, and it has no name
    SUBJECT_CATEGORY,
    SUBJECT_PATROL,
    SUBJECT_GROUP,
    SUBJECT_COUNT,
} Subject;

// Those of one subject stand together.
typedef enum {
    SPECIES_MEAN,
    SPECIES_PEAK,
    SPECIES_SPAWNS,
    SPECIES_REMOVALS,
    SPECIES_MISPLACED,
    WILDLIFE_COST,
    WILDLIFE_PEAK_COST,
    CATEGORY_MEAN,
    CATEGORY_PEAK,
    PATROL_UP,
    PATROL_SPAWNS,
    PATROL_LEAVES,
    PATROL_WIPE_OUTS,
    GROUP_ARRIVAL,
    GROUP_DISTANCE,
    GROUP_LAG,
    GROUP_MEMBERS,
    GROUP_SLOT_CHANGES,
    GROUP_UNREACHABLE,
    QUANTITY_COUNT,
} Quantity;

typedef enum { UNIT_NONE, UNIT_SECONDS, UNIT_PERCENT, UNIT_COUNT } QuantityUnit;

typedef struct {
    Subject subject;
    const char *name;
    QuantityUnit unit;
    bool is_headline; // shown for many runs; the others are in JSON
} QuantityInfo;

extern const char *const subject_names[SUBJECT_COUNT];
extern const char *const unit_suffixes[UNIT_COUNT];
extern const QuantityInfo quantities[QUANTITY_COUNT];

typedef struct {
    Quantity quantity;
    uint32_t index; // among the subjects of its kind
} Measure;

struct Play;

uint32_t play_subject_count(const struct Play *play, Subject subject);

// Lives as long as the bundle and the scenario. It may be empty.
const char *play_subject_name(const struct Play *play, Subject subject, uint32_t index);

// So far, to three decimals: what is shown is what is compared. An arrival that has not happened is
// infinite.
double play_measure(const struct Play *play, Measure measure);

#endif
