#include "bench/terrain/astar.h"

#include <stdlib.h>

#include "bench/harness.h"

// Stamped with its search, so that nothing needs clearing.
struct AstarVisit {
    uint32_t search, cost;
};

static uint32_t index_of(const Astar *astar, Cell cell)
{
    return (cell.y + 1) * astar->width + cell.x + 1;
}

Astar astar_new(const Ground *ground)
{
    const Terrain *terrain = ground->terrain;
    Astar astar = {.width = terrain->columns + 2};
    const size_t count = (size_t)astar.width * (terrain->rows + 2);
    astar.paces = bench_allocate(count, sizeof *astar.paces);
    astar.visits = bench_allocate(count, sizeof *astar.visits);
    for (uint32_t y = 0; y < terrain->rows; y++) {
        for (uint32_t x = 0; x < terrain->columns; x++)
            astar.paces[index_of(&astar, (Cell){x, y})] =
                open_pace(*ground_byte(ground, (Cell){x, y}));
    }
    return astar;
}

static uint32_t octile(int across, int up)
{
    const int longer = abs(across) > abs(up) ? abs(across) : abs(up);
    const int shorter = abs(across) + abs(up) - longer;
    return (uint32_t)(2 * FLAT_PACE *
                      (STRAIGHT_MOVE * (longer - shorter) + DIAGONAL_MOVE * shorter));
}

// `across` and `up` lead from the cell to the goal.
static void expand(Astar *astar, uint32_t at, int across, int up)
{
    const int width = (int)astar->width;
    const uint8_t *pace = &astar->paces[at];
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            const int row = y * width;
            if (!pace[row + x] || !pace[row] || !pace[x]) continue;
            const uint32_t next = at + (uint32_t)(row + x);
            const uint32_t cost =
                astar->visits[at].cost +
                (uint32_t)(*pace + pace[row + x]) * (x && y ? DIAGONAL_MOVE : STRAIGHT_MOVE);
            struct AstarVisit *visit = &astar->visits[next];
            if (visit->search == astar->search && visit->cost <= cost) continue;
            *visit = (struct AstarVisit){astar->search, cost};
            heap_push(bench_arena()->memory, &astar->heap, cost + octile(across - x, up - y), next);
        }
    }
}

uint32_t astar_cost(Astar *astar, Cell from, Cell to)
{
    const uint32_t goal = index_of(astar, to);
    astar->visits[index_of(astar, from)] = (struct AstarVisit){++astar->search, 0};
    astar->heap.count = 0;
    heap_push(bench_arena()->memory, &astar->heap, 0, index_of(astar, from));
    while (astar->heap.count > 0) {
        const HeapEntry entry = heap_pop(&astar->heap);
        const uint32_t cost = astar->visits[entry.item].cost;
        if (entry.item == goal) return cost;
        const int across = (int)(to.x + 1) - (int)(entry.item % astar->width);
        const int up = (int)(to.y + 1) - (int)(entry.item / astar->width);
        if (entry.key <= cost + octile(across, up)) expand(astar, entry.item, across, up);
    }
    return 0;
}
