// Places go to the largest patrols first, which gives the most soldiers as long as the limits nest:
// objects of a class within a category, and that within Global. A class whose entries are in
// several categories breaks the nesting. So the total is worked out twice, once as if each category
// had the objects to itself and once as if only Global had a cap. Neither is too low, and the lower
// is taken.
#include "analysis/patrol_loads.h"

#include <assert.h>
#include <stdlib.h>

#include "base/map.h"

// The objects of one class, as the entries that share them use them up.
typedef struct {
    uint64_t count, left;
} Stock;

// An entry that can spawn. A waypoint patrol has a stock of one to itself.
typedef struct Competitor {
    const PatrolTable *patrol;
    Stock *of_class;    // shared with all entries of its class
    Stock *of_category; // the same objects, shared only with those that also have its category
} Competitor;

static int compare_sizes(const void *a, const void *b)
{
    const PatrolTable *left = ((const Competitor *)a)->patrol;
    const PatrolTable *right = ((const Competitor *)b)->patrol;
    if (left->most_soldiers != right->most_soldiers)
        return left->most_soldiers > right->most_soldiers ? -1 : 1;
    return (left > right) - (left < right);
}

static Stock *new_stock(Arena *arena, uint64_t count)
{
    return arena_copy(arena, &(Stock){.count = count}, 1, sizeof(Stock));
}

typedef struct {
    Arena *arena;
    Map of_class, of_category; // to a Stock
    Map taken;                 // the classes whose objects never get to a later entry
} Stocks;

// An object goes to the first entry of its class that passes its Chance. Without stocks if the
// entry gets none.
static Competitor object_competitor(Stocks *stocks, const PatrolTable *patrol)
{
    const Str class = patrol->object_class;
    Stock *of_class = map_get(&stocks->of_class, class);
    const char *key = arena_format(stocks->arena, "%u %s", (unsigned)patrol->category, class.start);
    if (!key || !of_class || of_class->count == 0 || map_get(&stocks->taken, class))
        return (Competitor){0};
    if (patrol->chance == 1) map_put(&stocks->taken, class, stocks);

    Stock *of_category = map_get(&stocks->of_category, str_from(key));
    if (!of_category) of_category = new_stock(stocks->arena, of_class->count);
    map_put(&stocks->of_category, str_from(key), of_category);
    return (Competitor){.patrol = patrol, .of_class = of_class, .of_category = of_category};
}

static void list_competing(PatrolLoads *loads, ObjectCounts objects)
{
    Arena *arena = loads->arena;
    const Map empty = {.memory = arena->memory, .ignores_case = true};
    Stocks stocks = {.arena = arena, .of_class = empty, .of_category = empty, .taken = empty};
    for (size_t i = 0; i < objects.class_count; i++) {
        const ScenarioObject *object = &objects.classes[i];
        const bool is_enough = object->count == ENOUGH_OBJECTS;
        loads->assumes_objects |= is_enough;
        map_put(&stocks.of_class, object->class_name.text,
                new_stock(arena, is_enough ? UNBOUNDED : object->count));
    }
    for (size_t i = 0; i < loads->set->patrol_count; i++) {
        const PatrolTable *patrol = &loads->set->patrols[i];
        if (patrol_never_spawns(patrol)) continue;
        const Competitor competitor = patrol->object_class.length > 0
                                          ? object_competitor(&stocks, patrol)
                                          : (Competitor){.patrol = patrol,
                                                         .of_class = new_stock(arena, 1),
                                                         .of_category = new_stock(arena, 1)};
        if (competitor.of_class && competitor.of_category)
            loads->by_size[loads->competing++] = competitor;
    }
    map_free(&stocks.of_class);
    map_free(&stocks.of_category);
    map_free(&stocks.taken);
}

bool patrol_loads_start(PatrolLoads *loads, Arena *arena, const PatrolSet *set,
                        ObjectCounts objects, int32_t slots)
{
    *loads = (PatrolLoads){.arena = arena,
                           .set = set,
                           .slots = slots,
                           .steps = ARENA_ARRAY(arena, LimitSteps, set->category_count),
                           .by_size = ARENA_ARRAY(arena, Competitor, set->patrol_count),
                           .categories = ARENA_ARRAY(arena, PatrolLoad, set->category_count)};
    if (!loads->steps || !loads->by_size || !loads->categories) return false;
    for (size_t i = 0; i < set->category_count; i++)
        loads->steps[i] = limit_steps(arena, &set->categories[i]);
    list_competing(loads, objects);
    qsort(loads->by_size, loads->competing, sizeof *loads->by_size, compare_sizes);
    return !arena->memory->exhausted;
}

// Counting, in which UNBOUNDED stays what it is

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t sum(uint64_t a, uint64_t b)
{
    return a + lesser(b, UNBOUNDED - a);
}

// How many of `wanted` more patrols fit under the cap.
static uint64_t fitting(uint64_t wanted, Headcount so_far, int32_t cap)
{
    return cap == NO_LIMIT ? wanted : lesser(wanted, (uint64_t)cap - so_far.patrols);
}

static void add(Headcount *headcount, uint64_t count, const PatrolTable *patrol)
{
    headcount->patrols = sum(headcount->patrols, count);
    headcount->soldiers =
        sum(headcount->soldiers, count == UNBOUNDED ? UNBOUNDED : count * patrol->most_soldiers);
}

// All that is left goes to the first entry that asks, since no later one is larger.
static uint64_t take_all(Stock *stock)
{
    const uint64_t left = stock->left;
    stock->left = 0;
    return left;
}

// A category's figures are for when it has Global's places to itself.
static void admit(PatrolLoads *loads, const Competitor *competitor, Headcount *under_global_alone)
{
    const PatrolTable *patrol = competitor->patrol;
    PatrolLoad *total = &loads->total;
    PatrolLoad *own =
        patrol->category == NO_CATEGORY ? &loads->uncapped : &loads->categories[patrol->category];
    const uint64_t wanted = take_all(competitor->of_category);
    const uint64_t admitted = fitting(fitting(wanted, own->most, own->cap), own->most, total->cap);
    own->competing++;
    own->wanted = sum(own->wanted, wanted);
    add(&own->most, admitted, patrol);
    add(&total->most, fitting(admitted, total->most, total->cap), patrol);

    const uint64_t objects = take_all(competitor->of_class);
    total->wanted = sum(total->wanted, objects);
    add(under_global_alone, fitting(objects, *under_global_alone, total->cap), patrol);
}

static void admit_all(PatrolLoads *loads)
{
    for (size_t i = 0; i < loads->competing; i++) {
        const Competitor *competitor = &loads->by_size[i];
        competitor->of_class->left = competitor->of_category->left = competitor->of_class->count;
    }
    Headcount under_global_alone = {0};
    for (size_t i = 0; i < loads->competing; i++)
        admit(loads, &loads->by_size[i], &under_global_alone);
    Headcount *most = &loads->total.most;
    most->patrols = lesser(most->patrols, under_global_alone.patrols);
    most->soldiers = lesser(most->soldiers, under_global_alone.soldiers);
}

int32_t patrol_loads_at(PatrolLoads *loads, int32_t players)
{
    assert(players >= 0);
    const PatrolSet *set = loads->set;
    int32_t last = MOST_PLAYERS;
    for (size_t i = 0; i < set->category_count; i++) {
        const LimitSteps *steps = &loads->steps[i];
        const LimitStep *step = limit_step_at(steps, players);
        loads->categories[i] = (PatrolLoad){.cap = step_limit(step)};
        while (step->last < MOST_PLAYERS && step_limit(step + 1) == step_limit(step)) step++;
        if (step->last < last) last = step->last;
    }
    const int32_t global =
        set->global == NO_CATEGORY ? NO_LIMIT : loads->categories[set->global].cap;
    loads->uncapped = (PatrolLoad){.cap = NO_LIMIT};
    loads->total = (PatrolLoad){.cap = global, .competing = loads->competing};
    admit_all(loads);
    if (set->global != NO_CATEGORY) loads->categories[set->global] = loads->total;
    return last;
}

bool patrol_loads_have_changing_cap(const PatrolLoads *loads)
{
    for (size_t i = 0; i < loads->set->category_count; i++) {
        if (i == loads->set->global || loads->categories[i].competing == 0) continue;
        const LimitSteps *steps = &loads->steps[i];
        for (size_t j = 1; j < steps->count && steps->steps[j].first <= ASSUMED_SLOTS; j++) {
            if (step_limit(&steps->steps[j]) != step_limit(steps->steps)) return true;
        }
    }
    return false;
}
