#include "runtime/patrols/soldiers.h"

#include <assert.h>

#define FIT_SECONDS 16
#define SORT_SECONDS 128
#define MARGIN 0.01   // metres; more than rounding comes to
#define CAUTION 1.001 // the same, as a factor on a speed

enum { DEEPEST = 32 }; // levels of the tree

static const SoldierBox empty_box = {
    .west = HUGE_VAL, .south = HUGE_VAL, .east = -HUGE_VAL, .north = -HUGE_VAL};

// Formations

// No group can have more.
static size_t counted(uint32_t soldiers)
{
    return soldiers < LIMIT_GROUP_MEMBERS ? soldiers : LIMIT_GROUP_MEMBERS;
}

// Into the tree's scratch. Returns how many there are.
static size_t lay_slots(SoldierTree *tree, const Patrol *patrol)
{
    const Formation formation =
        formation_of_patrol(patrol->shape, (double)patrol->route.table->formation_scale);
    formation_lay(&formation, counted(patrol->soldiers), tree->slots.items);
    return counted(patrol->soldiers);
}

static void measure(SoldierTree *tree, SoldierLeaf *leaf)
{
    const size_t count = lay_slots(tree, leaf->patrol);
    leaf->extent = 0;
    for (size_t i = 0; i < count; i++)
        leaf->extent = greater(leaf->extent, vec2_length(tree->slots.items[i]));
    leaf->life = leaf->patrol->id;
}

// The leaves

static bool triggers_others(const Patrol *patrol)
{
    return patrol->record && !patrol->route.table->is_passive;
}

bool soldiers_enlist(SoldierTree *tree, Memory *memory, Patrol *const *patrols, size_t count)
{
    tree->leaves.count = 0;
    tree->fitted_until = tree->sorted_until = 0;
    bool is_needed = false;
    uint32_t most_soldiers = 0;
    for (size_t i = 0; i < count; i++) {
        if (!patrols[i]->record) continue;
        const PatrolTable *table = patrols[i]->route.table;
        is_needed |= table->is_triggered_by_ai;
        if (table->most_soldiers > most_soldiers) most_soldiers = table->most_soldiers;
        // One that spawned before a reload may have more than its entry now gives.
        if (patrols[i]->soldiers > most_soldiers) most_soldiers = patrols[i]->soldiers;
    }
    if (!is_needed) return true;

    tree->first_leaf = 1;
    while (tree->first_leaf < count) tree->first_leaf *= 2;
    if (!VEC_RESERVE(memory, &tree->leaves, count) ||
        !VEC_RESERVE(memory, &tree->boxes, 2 * tree->first_leaf) ||
        !VEC_RESERVE(memory, &tree->slots, counted(most_soldiers))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (triggers_others(patrols[i]))
            tree->leaves.items[tree->leaves.count++] = (SoldierLeaf){.patrol = patrols[i]};
    }
    return true;
}

void soldiers_free(SoldierTree *tree, Memory *memory)
{
    VEC_FREE(memory, &tree->leaves);
    VEC_FREE(memory, &tree->boxes);
    VEC_FREE(memory, &tree->slots);
}

// Boxes

static SoldierBox box_around(double x, double y, double reach)
{
    return (SoldierBox){
        .west = x - reach, .south = y - reach, .east = x + reach, .north = y + reach};
}

static SoldierBox joined(SoldierBox a, SoldierBox b)
{
    return (SoldierBox){.west = lesser(a.west, b.west),
                        .south = lesser(a.south, b.south),
                        .east = greater(a.east, b.east),
                        .north = greater(a.north, b.north)};
}

// Infinite for an empty box.
static double squared_gap(const SoldierBox *box, muster_point from)
{
    const double east = greater(greater(box->west - from.x, from.x - box->east), 0);
    const double north = greater(greater(box->south - from.y, from.y - box->north), 0);
    return east * east + north * north;
}

// Sorting, as for a k-d tree: the leaves under each box are split across its longer side.

// Hoare's selection: puts the `rank` leaves that are lowest along the axis first.
static void select_lowest(SoldierLeaf *leaves, size_t count, size_t rank, size_t axis)
{
    Random random = {count};
    for (size_t low = 0, high = count - 1; low < high;) {
        const double pivot =
            leaves[low + (size_t)(random_bits(&random) % (high - low))].place[axis];
        size_t left = low;
        size_t right = high;
        for (;; left++, right--) {
            while (leaves[left].place[axis] < pivot) left++;
            while (leaves[right].place[axis] > pivot) right--;
            if (left >= right) break;
            const SoldierLeaf swapped = leaves[left];
            leaves[left] = leaves[right];
            leaves[right] = swapped;
        }
        if (rank <= right) {
            high = right;
        } else {
            low = right + 1;
        }
    }
}

static size_t longer_axis(const SoldierLeaf *leaves, size_t count)
{
    SoldierBox box = empty_box;
    for (size_t i = 0; i < count; i++)
        box = joined(box, box_around(leaves[i].place[0], leaves[i].place[1], 0));
    return box.east - box.west >= box.north - box.south ? 0 : 1;
}

static void sort_leaves(SoldierTree *tree, int64_t now)
{
    SoldierLeaf *leaves = tree->leaves.items;
    const size_t count = tree->leaves.count;
    for (size_t i = 0; i < count; i++) {
        const muster_point leader = patrol_leader(leaves[i].patrol, now);
        leaves[i].place[0] = leader.x;
        leaves[i].place[1] = leader.y;
    }
    for (size_t span = tree->first_leaf; span > 2; span /= 2) {
        for (size_t first = 0; first + span / 2 < count; first += span) {
            const size_t under = count - first < span ? count - first : span;
            select_lowest(&leaves[first], under, span / 2, longer_axis(&leaves[first], under));
        }
    }
    for (uint32_t i = 0; i < count; i++) leaves[i].patrol->leaf = i;
    tree->sorted_until = now + SORT_SECONDS * (int64_t)MICROSECONDS_PER_SECOND;
}

// Fitting

static SoldierBox box_of_leaf(SoldierTree *tree, SoldierLeaf *leaf, int64_t now)
{
    Patrol *patrol = leaf->patrol;
    if (!patrol_is_living(patrol)) return empty_box;
    if (leaf->life != patrol->id) measure(tree, leaf);
    const muster_point leader = patrol_leader(patrol, now);
    return box_around(leader.x, leader.y,
                      leaf->extent + walk_speed(&patrol->walk) * FIT_SECONDS + MARGIN);
}

static void fit_boxes(SoldierTree *tree, int64_t now)
{
    SoldierBox *boxes = tree->boxes.items;
    for (size_t i = 0; i < tree->first_leaf; i++) {
        boxes[tree->first_leaf + i] =
            i < tree->leaves.count ? box_of_leaf(tree, &tree->leaves.items[i], now) : empty_box;
    }
    for (size_t i = tree->first_leaf; i-- > 1;) boxes[i] = joined(boxes[2 * i], boxes[2 * i + 1]);
    tree->fitted_until = now + FIT_SECONDS * (int64_t)MICROSECONDS_PER_SECOND;
}

void soldiers_update(SoldierTree *tree, Patrol *patrol, int64_t now)
{
    if (now >= tree->fitted_until || !triggers_others(patrol)) return;
    assert(tree->leaves.items[patrol->leaf].patrol == patrol);
    SoldierBox *boxes = tree->boxes.items;
    size_t at = tree->first_leaf + patrol->leaf;
    boxes[at] = box_of_leaf(tree, &tree->leaves.items[patrol->leaf], now);
    while ((at /= 2) > 0) boxes[at] = joined(boxes[2 * at], boxes[2 * at + 1]);
}

// Searching

// The radius of the largest circle in which nobody has been found yet; or 0.
static double open_circle(const Trigger *trigger, double nearest)
{
    if (nearest > (double)trigger->outer) return (double)trigger->outer;
    return nearest < (double)trigger->inner ? 0 : (double)trigger->inner;
}

// For a leader who is that far inside a trigger's inner circle.
static int64_t earliest_exit(const Patrol *patrol, const Trigger *trigger, double depth,
                             int64_t now)
{
    const double speed = (walk_speed(&patrol->walk) + (double)trigger->speed) * CAUTION;
    const int64_t despawn = patrol_earliest_despawn(patrol, now);
    const double walk = (depth - MARGIN) * MICROSECONDS_PER_SECOND;
    if (walk <= 0) return now;
    return walk < speed * (double)(despawn - now) ? now + (int64_t)(walk / speed) : despawn;
}

// As soldiers_sight, for the soldiers of one leaf. All are as high as their leader.
static Sighting sight_leaf(SoldierTree *tree, const SoldierLeaf *leaf, const Trigger *trigger,
                           double nearest, int64_t now)
{
    Patrol *patrol = leaf->patrol;
    const muster_point from = trigger->centre;
    muster_point leader = patrol_leader(patrol, now);
    if (from.z == MUSTER_ON_GROUND || patrol->route.lacks_height) leader.z = from.z;
    const double distance = point_distance(from, leader);
    const double depth = (double)trigger->inner - distance;
    if (depth > 0)
        return (Sighting){.nearest = distance, .ends = earliest_exit(patrol, trigger, depth, now)};
    nearest = lesser(nearest, distance);
    const double radius = open_circle(trigger, nearest);
    if (radius == 0 || distance - leaf->extent - MARGIN > radius)
        return (Sighting){.nearest = nearest, .ends = now};

    const size_t count = lay_slots(tree, patrol);
    const Vec2 facing = {patrol->walk.facing.x, patrol->walk.facing.y};
    for (size_t i = 1; i < count; i++) {
        const Vec2 offset = vec2_turned(tree->slots.items[i], facing);
        const muster_point soldier = {leader.x + offset.x, leader.y + offset.y, leader.z};
        nearest = lesser(nearest, point_distance(from, soldier));
    }
    return (Sighting){.nearest = nearest, .ends = now};
}

Sighting soldiers_sight(SoldierTree *tree, const Patrol *asker, const Trigger *trigger,
                        double nearest, int64_t now, uint32_t *hint)
{
    Sighting seen = {.nearest = nearest, .ends = now};
    if (tree->leaves.count == 0 || open_circle(trigger, nearest) == 0) return seen;
    if (now >= tree->fitted_until) {
        if (now >= tree->sorted_until) sort_leaves(tree, now);
        fit_boxes(tree, now);
    }
    const SoldierBox *boxes = tree->boxes.items;
    size_t pending[DEEPEST] = {1, tree->first_leaf + *hint % tree->first_leaf};
    for (size_t count = 2; count > 0 && open_circle(trigger, seen.nearest) > 0;) {
        const size_t at = pending[--count];
        const double radius = open_circle(trigger, seen.nearest);
        if (squared_gap(&boxes[at], trigger->centre) > radius * radius) continue;
        if (at < tree->first_leaf) {
            const size_t nearer = 2 * at + (squared_gap(&boxes[2 * at + 1], trigger->centre) <
                                            squared_gap(&boxes[2 * at], trigger->centre));
            pending[count++] = nearer ^ 1;
            pending[count++] = nearer;
            continue;
        }
        *hint = (uint32_t)(at - tree->first_leaf);
        const SoldierLeaf *leaf = &tree->leaves.items[*hint];
        if (leaf->patrol != asker) seen = sight_leaf(tree, leaf, trigger, seen.nearest, now);
    }
    return seen;
}
