// Many entries have no name or share one, so an entry is known by its name, category, class of
// object and first waypoint together. Its other values can then be tuned while its luck stays the
// same. Twins, which have all four alike, are numbered in an order that depends on their values
// alone, with those that never spawn last.
#include "runtime/patrols/streams.h"

#include <stdlib.h>

#include "base/attributes.h"
#include "base/random.h"

typedef struct {
    uint64_t identity, values;
    bool never_spawns;
    PatrolRecord *record;
} Ranked;

static uint64_t with_number(uint64_t hash, double number)
{
    return random_mix(hash + RANDOM_GAMMA + (uint64_t)(int64_t)(number * 1000));
}

static uint64_t with_waypoint(uint64_t hash, Waypoint at)
{
    return with_number(with_number(with_number(hash, (double)at.x), (double)at.y), (double)at.z);
}

static uint64_t identity_of(const PatrolRecord *record)
{
    const PatrolTable *table = record->table;
    uint64_t hash = random_stream(0, table->name).state;
    hash = random_stream(hash, str_from(record->summary.category)).state;
    hash = random_stream(hash, table->object_class).state;
    return table->waypoint_count > 0 ? with_waypoint(hash, table->waypoints[0]) : hash;
}

static uint64_t values_of(const PatrolTable *table)
{
    const double numbers[] = {table->persists,
                              table->starts_anywhere,
                              table->is_triggered_by_ai,
                              table->is_passive,
                              table->spawns_in_contamination,
                              table->behaviour,
                              table->pace,
                              table->shape,
                              table->fewest_soldiers,
                              table->most_soldiers,
                              table->despawn_time,
                              table->respawn_time,
                              (double)table->chance,
                              (double)table->min_distance,
                              (double)table->max_distance,
                              (double)table->despawn_radius,
                              (double)table->min_spread,
                              (double)table->max_spread};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) hash = with_number(hash, numbers[i]);
    for (size_t i = 0; i < table->waypoint_count; i++)
        hash = with_waypoint(hash, table->waypoints[i]);
    return hash;
}

static int compare_ranks(const void *a, const void *b)
{
    const Ranked *left = a;
    const Ranked *right = b;
    if (left->identity != right->identity) return left->identity < right->identity ? -1 : 1;
    if (left->never_spawns != right->never_spawns) return left->never_spawns ? 1 : -1;
    if (left->values != right->values) return left->values < right->values ? -1 : 1;
    return (left->record > right->record) - (left->record < right->record);
}

bool streams_assign(Memory *memory, PatrolRecord *records, size_t count)
{
    if (count == 0) return true;
    Ranked *ranks = memory_zeroed(memory, count, sizeof *ranks);
    if (!ranks) return false;
    for (size_t i = 0; i < count; i++) {
        ranks[i] = (Ranked){.identity = identity_of(&records[i]),
                            .values = values_of(records[i].table),
                            .never_spawns = patrol_never_spawns(records[i].table),
                            .record = &records[i]};
    }
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    uint32_t twin = 0;
    for (size_t i = 0; i < count; i++) {
        twin = i > 0 && ranks[i].identity == ranks[i - 1].identity ? twin + 1 : 0;
        ranks[i].record->stream = with_number(ranks[i].identity, twin);
    }
    memory_free(memory, ranks);
    return true;
}

uint64_t streams_object_key(muster_point at, int64_t time)
{
    return with_number(with_number((uint64_t)time, at.x), at.y);
}
