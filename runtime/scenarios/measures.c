// The numbers that a play comes to.
#include <math.h>

#include "runtime/patrols/patrol_record.h"
#include "runtime/scenarios/play.h"

const char *const subject_names[SUBJECT_COUNT] = {[SUBJECT_SPECIES] = "species",
                                                  [SUBJECT_WILDLIFE] = "wildlife",
                                                  [SUBJECT_CATEGORY] = "category",
                                                  [SUBJECT_PATROL] = "patrol",
                                                  [SUBJECT_GROUP] = "group"};

const char *const unit_suffixes[UNIT_COUNT] = {
    [UNIT_NONE] = "", [UNIT_SECONDS] = " s", [UNIT_PERCENT] = "%"};

const QuantityInfo quantities[QUANTITY_COUNT] = {
    [SPECIES_MEAN] = {.subject = SUBJECT_SPECIES, .name = "mean", .is_headline = true},
    [SPECIES_PEAK] = {.subject = SUBJECT_SPECIES, .name = "peak", .is_headline = true},
    [SPECIES_SPAWNS] = {.subject = SUBJECT_SPECIES, .name = "spawns"},
    [SPECIES_REMOVALS] = {.subject = SUBJECT_SPECIES, .name = "removals"},
    [SPECIES_MISPLACED] = {.subject = SUBJECT_SPECIES, .name = "misplaced"},
    [WILDLIFE_COST] = {.subject = SUBJECT_WILDLIFE, .name = "cost", .is_headline = true},
    [WILDLIFE_PEAK_COST] = {.subject = SUBJECT_WILDLIFE, .name = "peak_cost", .is_headline = true},
    [CATEGORY_MEAN] = {.subject = SUBJECT_CATEGORY, .name = "mean", .is_headline = true},
    [CATEGORY_PEAK] = {.subject = SUBJECT_CATEGORY, .name = "peak"},
    [CATEGORY_SOLDIERS] = {.subject = SUBJECT_CATEGORY, .name = "soldiers", .is_headline = true},
    [CATEGORY_MEAN_SOLDIERS] = {.subject = SUBJECT_CATEGORY, .name = "mean_soldiers"},
    [PATROL_UP] = {.subject = SUBJECT_PATROL,
                   .name = "up",
                   .unit = UNIT_PERCENT,
                   .is_headline = true},
    [PATROL_SPAWNS] = {.subject = SUBJECT_PATROL, .name = "spawns"},
    [PATROL_LEAVES] = {.subject = SUBJECT_PATROL, .name = "leaves"},
    [PATROL_WIPE_OUTS] = {.subject = SUBJECT_PATROL, .name = "wipe_outs"},
    [GROUP_ARRIVAL] = {.subject = SUBJECT_GROUP,
                       .name = "arrival",
                       .unit = UNIT_SECONDS,
                       .is_headline = true},
    [GROUP_DISTANCE] = {.subject = SUBJECT_GROUP, .name = "distance", .is_headline = true},
    [GROUP_LAG] = {.subject = SUBJECT_GROUP, .name = "lag", .is_headline = true},
    [GROUP_MEMBERS] = {.subject = SUBJECT_GROUP, .name = "members"},
    [GROUP_SLOT_CHANGES] = {.subject = SUBJECT_GROUP, .name = "slot_changes"},
    [GROUP_UNREACHABLE] = {.subject = SUBJECT_GROUP, .name = "unreachable"},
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

const muster_category *play_global(const Play *play)
{
    const PatrolSet *set = play->cast.patrols;
    return muster_world_category(play->world,
                                 set->global == NO_CATEGORY ? set->category_count : set->global);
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

static double of_category(const muster_category *category, Quantity quantity)
{
    switch (quantity) {
    case CATEGORY_MEAN: return category->mean;
    case CATEGORY_PEAK: return category->peak;
    case CATEGORY_SOLDIERS: return (double)category->peak_soldiers;
    default: return category->mean_soldiers;
    }
}

// The time before patrols are set up does not count.
static double of_patrol(const muster_patrol_summary *patrol, Quantity quantity)
{
    const double up = patrol->shares[MUSTER_PATROL_UP] + patrol->shares[MUSTER_PATROL_LEAVING];
    double counted = 0;
    for (size_t i = 0; i < PATROL_STATE_COUNT; i++)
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
    case SUBJECT_CATEGORY:
        return of_category(muster_world_category(play->world, measure.index), quantity);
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
