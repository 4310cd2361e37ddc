#include "analysis/logs/comparison.h"

#include <stdlib.h>

#include "validate/dayz/patrols.h"

// Chance is blamed if it keeps a patrol out of all the sessions at least this often, and a cap if
// it was reached for at least this share of the time.
#define LIKELY_BAD_LUCK 0.05
#define MOSTLY_FULL 0.5

#define MOST_OF_A_MAP 10000 // metres; a trigger that reaches so far has had a player in it

// Categories

// `index` is of the set, or NO_CATEGORY. Global has moved to the front.
static LoggedCategory *category_at(const LogActivity *activity, uint32_t index)
{
    const uint32_t global = activity->settings.set->global;
    if (index == NO_CATEGORY || index == global) return log_global(activity);
    return activity->categories.items[index < global ? index + 1 : index];
}

static bool add_category(LogActivity *activity, Str name)
{
    const bool has_settings = activity->settings.set != NULL;
    const LoggedCategory model = {
        .name = name, .has_settings = has_settings, .cap = has_settings ? 0 : NO_LIMIT};
    LoggedCategory *category = arena_copy(activity->arena, &model, 1, sizeof model);
    return category && VEC_PUSH(activity->arena->memory, &activity->categories, category);
}

static void allow(LoggedCategory *category, const PatrolLoad *load)
{
    if (category->cap != NO_LIMIT && (load->cap == NO_LIMIT || load->cap > category->cap))
        category->cap = load->cap;
    if (load->most.soldiers > category->soldiers) category->soldiers = load->most.soldiers;
    category->has_entries = load->competing > 0;
}

bool log_add_categories(LogActivity *activity)
{
    const PatrolSet *set = activity->settings.set;
    if (!add_category(activity, STR("Global"))) return false;
    if (!set) return true;
    for (uint32_t i = 0; i < set->category_count; i++) {
        if (i != set->global && !add_category(activity, set->categories[i].name)) return false;
    }
    const int32_t slots = activity->settings.slots;
    ObjectCounts objects;
    PatrolLoads loads;
    if (!object_counts_init(&objects, activity->arena, set, ENOUGH_OBJECTS) ||
        !patrol_loads_start(&loads, activity->arena, set, objects, slots))
        return false;
    for (int64_t players = 0; players <= (slots > 0 ? slots : ASSUMED_SLOTS); players++) {
        players = patrol_loads_at(&loads, (int32_t)players);
        allow(log_global(activity), &loads.total);
        for (uint32_t i = 0; i < set->category_count; i++)
            allow(category_at(activity, i), &loads.categories[i]);
    }
    return true;
}

double log_share_at_cap(const LogActivity *activity, const LoggedCategory *category)
{
    const int64_t time_up = log_global(activity)->time_up;
    if (category->time_at_cap == 0) return 0;
    return category->time_at_cap < time_up ? (double)category->time_at_cap / (double)time_up : 1;
}

bool log_category_exceeds(const LoggedCategory *category)
{
    return (category->cap != NO_LIMIT && category->peak > (uint32_t)category->cap) ||
           (category->has_entries && category->peak_soldiers > category->soldiers);
}

// Patrols that were seen

PatrolAllowance log_patrol_allowance(const LoggedPatrol *patrol)
{
    PatrolAllowance all = {.fewest_soldiers = UINT32_MAX,
                           .chance = patrol->entries[0]->table->chance};
    for (size_t i = 0; i < patrol->entry_count; i++) {
        const PatrolTable *table = patrol->entries[i]->table;
        if (table->fewest_soldiers < all.fewest_soldiers)
            all.fewest_soldiers = table->fewest_soldiers;
        if (table->most_soldiers > all.most_soldiers) all.most_soldiers = table->most_soldiers;
        if (table->chance != all.chance) all.chance = -1;
    }
    return all;
}

// A persistent patrol comes back without its dead, so too few soldiers prove nothing.
bool log_patrol_exceeds(const LoggedPatrol *patrol)
{
    if (patrol->entry_count == 0) return false;
    const PatrolAllowance allowed = log_patrol_allowance(patrol);
    return patrol->most_soldiers > allowed.most_soldiers || allowed.chance == 0;
}

static uint32_t place_in_file(const LoggedPatrol *patrol)
{
    return patrol->entry_count > 0 ? patrol->entries[0]->table->index : UINT32_MAX;
}

static int compare_patrols(const void *a, const void *b)
{
    const LoggedPatrol *left = *(LoggedPatrol *const *)a;
    const LoggedPatrol *right = *(LoggedPatrol *const *)b;
    if (place_in_file(left) != place_in_file(right))
        return place_in_file(left) < place_in_file(right) ? -1 : 1;
    return (left->order > right->order) - (left->order < right->order);
}

// Patrols that were not

// Chance is rolled once in each session.
static double odds_of_always_losing(float chance, size_t sessions)
{
    double odds = 1;
    double factor = 1 - (double)chance;
    for (; sessions > 0; sessions /= 2) {
        if (sessions % 2 == 1) odds *= factor;
        factor *= factor;
    }
    return odds;
}

// UNSEEN_REASON_COUNT if the settings let it spawn.
static UnseenReason certain_reason(const LogActivity *activity, const UnseenPatrol *unseen)
{
    const PatrolTable *table = unseen->entry->table;
    if (!activity->settings.set->is_enabled) return UNSEEN_DISABLED;
    if (table->is_refused) return UNSEEN_INVALID;
    if (table->chance == 0) return UNSEEN_NO_CHANCE;
    if (table->max_distance == 0) return UNSEEN_NO_RANGE;
    if (unseen->entry->taker) return UNSEEN_OBJECT_TAKEN;
    if (log_global(activity)->cap == 0) return UNSEEN_GLOBAL_CLOSED;
    return unseen->category->cap == 0 ? UNSEEN_CATEGORY_CLOSED : UNSEEN_REASON_COUNT;
}

static bool starts_in_danger(const PatrolSet *set, const PatrolTable *table)
{
    if (table->object_class.length > 0 || table->spawns_in_contamination ||
        table->waypoint_count == 0)
        return false;
    return dangerous_area_at(&set->world, (double)table->waypoints->x,
                             (double)table->waypoints->y) != NULL;
}

// `is_kind_logged` says whether there is a spawn of any patrol of its kind, of waypoints or
// objects.
static UnseenReason likely_reason(const LogActivity *activity, const UnseenPatrol *unseen,
                                  bool is_kind_logged)
{
    const PatrolTable *table = unseen->entry->table;
    const bool is_of_object = table->object_class.length > 0;
    // The mistake may be newer than the logs.
    if (!activity->settings.is_loaded &&
        activity->sessions_with_defaults * 2 >= activity->sessions_with_spawns)
        return UNSEEN_NOT_LOADED;
    if (!is_kind_logged && (activity->spawns == 0 || activity->sessions_with_unlogged > 0))
        return UNSEEN_NOT_LOGGED;
    if (starts_in_danger(activity->settings.set, table)) return UNSEEN_IN_DANGER;
    if (unseen->entry->lookalike) return UNSEEN_LOOKALIKE;
    if (!is_of_object &&
        odds_of_always_losing(table->chance, activity->sessions_with_spawns) >= LIKELY_BAD_LUCK)
        return UNSEEN_CHANCE;
    if (unseen->category != log_global(activity) &&
        log_share_at_cap(activity, unseen->category) >= MOSTLY_FULL)
        return UNSEEN_CATEGORY_CAP;
    if (log_share_at_cap(activity, log_global(activity)) >= MOSTLY_FULL) return UNSEEN_GLOBAL_CAP;
    if (is_of_object) return UNSEEN_NO_OBJECT;
    return table->max_distance >= MOST_OF_A_MAP ? UNSEEN_NEWER : UNSEEN_NO_PLAYER_NEAR;
}

void log_compare_patrols(LogActivity *activity)
{
    const PatrolSet *set = activity->settings.set;
    if (!set) return;
    if (activity->patrols.count > 1)
        qsort(activity->patrols.items, activity->patrols.count, sizeof *activity->patrols.items,
              compare_patrols);
    bool is_logged[2] = {false, false};
    for (size_t i = 0; i < activity->patrols.count; i++)
        is_logged[activity->patrols.items[i]->is_of_object] = true;

    for (size_t i = 0; i < set->patrol_count; i++) {
        const LogEntry *entry = &activity->matcher.entries[i];
        if (entry->seen) continue;
        UnseenPatrol unseen = {.entry = entry,
                               .category = category_at(activity, entry->table->category)};
        unseen.reason = certain_reason(activity, &unseen);
        if (unseen.reason == UNSEEN_REASON_COUNT)
            unseen.reason =
                likely_reason(activity, &unseen, is_logged[entry->table->object_class.length > 0]);
        VEC_PUSH(activity->arena->memory, &activity->unseen, unseen);
    }
}
