#include "runtime/scenarios/measures.h"

#include <math.h>

#include "runtime/scenarios/play.h"

const char *const subject_names[SUBJECT_COUNT] = {[SUBJECT_SPECIES] = "species",
                                                  [SUBJECT_WILDLIFE] = "wildlife",
                                                  [SUBJECT_CATEGORY] = "category",
                                                  [SUBJECT_PATROL] = "patrol",
                                                  [SUBJECT_GROUP] = "group"};

const QuantityInfo quantities[QUANTITY_COUNT] = {
    [SPECIES_MEAN] = {SUBJECT_SPECIES, "mean", .is_headline = true},
    [SPECIES_PEAK] = {SUBJECT_SPECIES, "peak", .is_headline = true},
    [SPECIES_SPAWNS] = {SUBJECT_SPECIES, "spawns", .is_headline = false},
    [SPECIES_REMOVALS] = {SUBJECT_SPECIES, "removals", .is_headline = false},
    [SPECIES_MISPLACED] = {SUBJECT_SPECIES, "misplaced", .is_headline = false},
    [WILDLIFE_COST] = {SUBJECT_WILDLIFE, "cost", .is_headline = true},
    [WILDLIFE_PEAK_COST] = {SUBJECT_WILDLIFE, "peak_cost", .is_headline = true},
    [CATEGORY_MEAN] = {SUBJECT_CATEGORY, "mean", .is_headline = true},
    [CATEGORY_PEAK] = {SUBJECT_CATEGORY, "peak", .is_headline = false},
    [PATROL_UP] = {SUBJECT_PATROL, "up", UNIT_PERCENT, true},
    [PATROL_SPAWNS] = {SUBJECT_PATROL, "spawns", .is_headline = false},
    [PATROL_LEAVES] = {SUBJECT_PATROL, "leaves", .is_headline = false},
    [PATROL_WIPE_OUTS] = {SUBJECT_PATROL, "wipe_outs", .is_headline = false},
    [GROUP_ARRIVAL] = {SUBJECT_GROUP, "arrival", UNIT_SECONDS, true},
    [GROUP_DISTANCE] = {SUBJECT_GROUP, "distance", .is_headline = true},
    [GROUP_LAG] = {SUBJECT_GROUP, "lag", .is_headline = true},
    [GROUP_MEMBERS] = {SUBJECT_GROUP, "members", .is_headline = false},
    [GROUP_SLOT_CHANGES] = {SUBJECT_GROUP, "slot_changes", .is_headline = false},
    [GROUP_UNREACHABLE] = {SUBJECT_GROUP, "unreachable", .is_headline = false},
};

uint32_t play_subject_count(const Play *play, Subject subject)
{
    const PlayCast *cast = &play->cast;
    switch (subject) {
    case SUBJECT_SPECIES: return cast->ambient ? cast->ambient->kind_count : 0;
    case SUBJECT_WILDLIFE: return cast->ambient != NULL;
    case SUBJECT_CATEGORY:
        return cast->patrols
                   ? cast->patrols->category_count + (cast->patrols->global == NO_CATEGORY)
                   : 0;
    case SUBJECT_PATROL: return cast->patrols ? cast->patrols->patrol_count : 0;
    default: return play->scenario->group_count;
    }
}

const char *play_subject_name(const Play *play, Subject subject, uint32_t index)
{
    switch (subject) {
    case SUBJECT_SPECIES: return play->cast.ambient->kinds[index].name.start;
    case SUBJECT_CATEGORY: return muster_world_category(play->world, index)->name;
    case SUBJECT_PATROL: return play->cast.patrols->patrols[index].name.start;
    case SUBJECT_GROUP: return play->scenario->groups[index].name.text.start;
    default: return "";
    }
}

static double of_species(const muster_species_summary *species, Quantity quantity)
{
    switch (quantity) {
    case SPECIES_MEAN: return species->mean;
    case SPECIES_PEAK: return (double)species->peak;
    case SPECIES_SPAWNS: return (double)species->spawns;
    case SPECIES_REMOVALS: return (double)species->removals;
    default: return (double)species->misplaced;
    }
}

static double mean_cost(muster_world *world)
{
    double cost = 0;
    for (size_t i = 0; muster_world_species(world, i); i++)
        cost += muster_world_species(world, i)->mean_cost;
    return cost;
}

// The time before patrols are set up does not count.
static double of_patrol(const muster_patrol_summary *patrol, Quantity quantity)
{
    const double up = patrol->shares[MUSTER_PATROL_UP] + patrol->shares[MUSTER_PATROL_LEAVING];
    double counted = 0;
    for (size_t i = 0; i <= MUSTER_PATROL_DISABLED; i++)
        counted += i == MUSTER_PATROL_STARTING ? 0 : patrol->shares[i];
    switch (quantity) {
    case PATROL_UP: return up > 0 ? 100 * (up / counted) : 0;
    case PATROL_SPAWNS: return (double)patrol->spawns;
    case PATROL_LEAVES: return (double)patrol->leaves;
    default: return (double)patrol->wipe_outs;
    }
}

static double of_group(const Squad *squad, const muster_group *group, Quantity quantity)
{
    switch (quantity) {
    case GROUP_ARRIVAL:
        return squad->arrival == NEVER ? HUGE_VAL
                                       : (double)squad->arrival / MICROSECONDS_PER_SECOND;
    case GROUP_DISTANCE: return group->travelled;
    case GROUP_LAG:
        return squad->time_moving > 0 ? squad->lag_over_time / (double)squad->time_moving : 0;
    case GROUP_MEMBERS: return group->count;
    case GROUP_SLOT_CHANGES: return (double)group->slot_changes;
    default: return squad->unreachable_goals;
    }
}

static double exact_measure(const Play *play, Measure measure)
{
    const Quantity quantity = measure.quantity;
    switch (quantities[quantity].subject) {
    case SUBJECT_SPECIES:
        return of_species(muster_world_species(play->world, measure.index), quantity);
    case SUBJECT_WILDLIFE:
        return quantity == WILDLIFE_COST ? mean_cost(play->world) : play->peak_cost;
    case SUBJECT_CATEGORY: {
        const muster_category *category = muster_world_category(play->world, measure.index);
        return quantity == CATEGORY_MEAN ? category->mean : category->peak;
    }
    case SUBJECT_PATROL:
        return of_patrol(muster_world_patrol_summary(play->world, measure.index), quantity);
    default: {
        const Squad *squad = &play->squads[measure.index];
        return of_group(squad, muster_crowd_group(play->crowd, squad->group), quantity);
    }
    }
}

double play_measure(const Play *play, Measure measure)
{
    return round(exact_measure(play, measure) * 1000) / 1000;
}
