// Advice on a DayZ server's Global caps: the plan, the edit that makes it, and the evidence that
// the edited settings keep the budget.
#ifndef ANALYSIS_ADVICE_CAP_ADVICE_H
#define ANALYSIS_ADVICE_CAP_ADVICE_H

#include "analysis/advice/cap_plan.h"
#include "project/drafts.h"

enum { ADVICE_RUN_SECONDS = 60 }; // for each count of players

typedef struct {
    SoldierBudget budget;
    ObjectCounts objects;        // for the worst case, as `limits` takes them
    ObjectCounts played_objects; // for the runs, as `run` takes them
} CapQuestion;

// What the runs of one row of the plan came to.
typedef struct {
    int32_t players; // online in them; 0 if the row was not played
    uint64_t peak_soldiers;
    double usual_soldiers; // the mean of the runs' peaks
} CapTrial;

// A patrol that is up for less of the time, in the row where it loses most.
typedef struct {
    const PatrolTable *patrol;
    const CapRow *row;
    double old_share, new_share;
} TimeLoss;

// Runs in which the players go up through the rows and down again. A cap falls some seconds after
// they join, and patrols then take time to leave.
typedef struct {
    uint32_t runs;          // 0 if there is just one row to play
    uint64_t most_over;     // soldiers above the budget
    uint32_t most_seconds;  // from a change of players to the end of that
    bool outlasts_the_wait; // the budget was still exceeded at the next change
} Overshoot;

typedef struct {
    const PatrolSet *set; // as it is now
    CapPlan plan;
    const char *unmet; // says where one patrol can exceed the budget; or NULL

    Draft edit;           // its path is always set, and its texts if `has_edit`
    bool has_edit;        // the plan changes caps, and the edited text reads back as planned
    const char *obstacle; // why a plan that changes caps has no edit; or NULL
    bool writes_built_in_table;

    uint32_t runs;          // for each row, with the seeds from 1 on
    const CapTrial *trials; // one for each row
    const TimeLoss *losses; // the largest first
    size_t loss_count;
    size_t gain_count; // patrols that are up for more of the time in some row
    Overshoot overshoot;

    bool assumes_objects, has_changing_cap; // as PatrolLoads says
} CapAdvice;

// The project must have patrols from source, and what its request pointed to must still be there.
// Nothing is written. The advice lives in the refusal's arena, and points into the project.
bool cap_advice_make(CapAdvice *advice, const Project *project, const CapQuestion *question,
                     Refusal *refusal);

#endif
