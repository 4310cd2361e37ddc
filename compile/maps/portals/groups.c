// Groups grow by average linkage: the closest two are those with the most weight between them for
// the product of their sizes. So a room fills up before it spreads through a door, and open ground
// grows into round patches of about one size.
//
// It works in rounds. Each group names its closest neighbour, and the closer half of those pairs
// join, no group twice. The ties are then summed between the new groups, so each round is cheaper
// than the last.
#include "compile/maps/portals/groups.h"

#include <stdlib.h>

bool groups_start(Arena *arena, uint32_t count, Groups *groups)
{
    *groups = (Groups){.parents = ARENA_ARRAY(arena, uint32_t, count),
                       .sizes = ARENA_ARRAY(arena, uint32_t, count),
                       .count = count};
    if (!groups->parents || !groups->sizes) return false;
    for (uint32_t i = 0; i < count; i++) {
        groups->parents[i] = i;
        groups->sizes[i] = 1;
    }
    return true;
}

void groups_copy(const Groups *to, const Groups *from)
{
    memcpy(to->parents, from->parents, from->count * sizeof *to->parents);
    memcpy(to->sizes, from->sizes, from->count * sizeof *to->sizes);
}

uint32_t group_of(const Groups *groups, uint32_t area)
{
    uint32_t *parents = groups->parents;
    while (parents[area] != area) area = parents[area] = parents[parents[area]];
    return area;
}

uint32_t groups_join(const Groups *groups, uint32_t a, uint32_t b)
{
    a = group_of(groups, a);
    b = group_of(groups, b);
    if (a == b) return a;
    const uint32_t root = groups->sizes[a] >= groups->sizes[b] ? a : b;
    groups->sizes[root] = groups->sizes[a] + groups->sizes[b];
    groups->parents[a] = groups->parents[b] = root;
    return root;
}

// Growing

typedef struct {
    double closeness; // 0 if the group has no partner
    uint32_t group, partner;
} Match;

typedef struct {
    const Groups *groups;
    Growth growth;
    Tie *ties, *sorted;
    size_t tie_count;
    uint32_t *places; // for each group and one more
    Match *matches;   // for each group
    bool *has_joined; // in this round
} Grower;

// A counting sort by the lower group, without the ties that are now within a group.
static void sort_ties(Grower *g)
{
    memset(g->places, 0, ((size_t)g->groups->count + 1) * sizeof *g->places);
    size_t count = 0;
    for (size_t i = 0; i < g->tie_count; i++) {
        const uint32_t a = group_of(g->groups, g->ties[i].ends[0]);
        const uint32_t b = group_of(g->groups, g->ties[i].ends[1]);
        if (a == b) continue;
        g->ties[count] = (Tie){.ends = {a < b ? a : b, a < b ? b : a}, .weight = g->ties[i].weight};
        g->places[g->ties[count++].ends[0] + 1]++;
    }
    g->tie_count = count;
    for (size_t i = 0; i < g->groups->count; i++) g->places[i + 1] += g->places[i];
    for (size_t i = 0; i < count; i++) g->sorted[g->places[g->ties[i].ends[0]]++] = g->ties[i];
}

// Leaves one tie for each pair of groups. `places` then holds the latest tie to each higher group.
static void sum_ties(Grower *g)
{
    sort_ties(g);
    uint32_t count = 0;
    for (size_t i = 0; i < g->tie_count; i++) {
        const Tie tie = g->sorted[i];
        const uint32_t place = g->places[tie.ends[1]];
        if (place < count && memcmp(g->ties[place].ends, tie.ends, sizeof tie.ends) == 0) {
            g->ties[place].weight += tie.weight;
        } else {
            g->places[tie.ends[1]] = count;
            g->ties[count++] = tie;
        }
    }
    g->tie_count = count;
}

// 0 if they may not join.
static double closeness_of(const Grower *g, Tie tie)
{
    const uint32_t a = g->groups->sizes[tie.ends[0]];
    const uint32_t b = g->groups->sizes[tie.ends[1]];
    const bool may_join =
        a + b <= g->growth.largest || (a < b ? a : b) < (uint64_t)tie.weight * g->growth.least_gain;
    return may_join ? tie.weight / ((double)a * b) : 0;
}

static int compare_matches(const void *a, const void *b)
{
    const Match *left = a;
    const Match *right = b;
    if (left->closeness != right->closeness) return left->closeness > right->closeness ? -1 : 1;
    return (left->group > right->group) - (left->group < right->group);
}

// Returns how many there are, the closest first.
static size_t find_matches(const Grower *g)
{
    memset(g->matches, 0, g->groups->count * sizeof *g->matches);
    for (size_t i = 0; i < g->tie_count; i++) {
        const uint32_t *ends = g->ties[i].ends;
        const double closeness = closeness_of(g, g->ties[i]);
        for (size_t end = 0; end < 2; end++) {
            if (closeness > g->matches[ends[end]].closeness)
                g->matches[ends[end]] =
                    (Match){.closeness = closeness, .group = ends[end], .partner = ends[!end]};
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < g->groups->count; i++) {
        if (g->matches[i].closeness > 0) g->matches[count++] = g->matches[i];
    }
    qsort(g->matches, count, sizeof *g->matches, compare_matches);
    return count;
}

// False if no groups joined.
static bool play_round(Grower *g)
{
    sum_ties(g);
    const size_t count = find_matches(g);
    memset(g->has_joined, 0, g->groups->count * sizeof *g->has_joined);
    for (size_t i = 0; i < (count + 1) / 2; i++) {
        const Match match = g->matches[i];
        if (g->has_joined[match.group] || g->has_joined[match.partner]) continue;
        g->has_joined[match.group] = g->has_joined[match.partner] = true;
        groups_join(g->groups, match.group, match.partner);
    }
    return count > 0;
}

void groups_grow(Memory *memory, const Groups *groups, const TieList *ties, Growth growth)
{
    if (ties->count == 0) return;
    Arena scratch = {.memory = memory};
    Grower g = {.groups = groups,
                .growth = growth,
                .ties = arena_copy(&scratch, ties->items, ties->count, sizeof(Tie)),
                .sorted = ARENA_ARRAY(&scratch, Tie, ties->count),
                .tie_count = ties->count,
                .places = ARENA_ARRAY(&scratch, uint32_t, (size_t)groups->count + 1),
                .matches = ARENA_ARRAY(&scratch, Match, groups->count),
                .has_joined = ARENA_ARRAY(&scratch, bool, groups->count)};
    while (!memory->exhausted && play_round(&g)) continue;
    arena_free(&scratch);
}
