// The broad phase, open ground and cruising must change no result. Twin crowds get the same orders,
// and one of them is kept from taking any of these shortcuts.
#include "runtime/groups/crowd.h"
#include "runtime/groups/lanes.h"
#include "tests/runtime/squads.h"
#include "tests/support/terrains.h"

SUITE(crowd_shortcuts);

enum { GROUPS = 4, STEPS = 1500, SEEDS = 6, SIDE = 24 };
enum { QUICK, PLAIN, TWIN_COUNT };

#define CELL 10.0

typedef struct {
    muster_navigator *navigator;
    muster_crowd *crowd;
    uint64_t groups[GROUPS];
    Random random;
} Twin;

// Rolling ground, with a pond.
static double hills(const void *context, uint32_t x, uint32_t y)
{
    (void)context;
    return x >= 6 && x < 8 && y >= 14 && y < 17 ? -2 : 1 + 0.37 * ((x * 7 + y * y) % 5);
}

static uint32_t draw(Twin *twin, uint32_t count)
{
    return (uint32_t)(random_bits(&twin->random) % count);
}

static muster_point some_place(Twin *twin)
{
    const double x = SIDE * CELL * random_unit(&twin->random);
    return (muster_point){x, SIDE * CELL * random_unit(&twin->random), 2};
}

static muster_pattern some_pattern(Twin *twin)
{
    const char *const names[] = {"line", "wedge", "circle", "flock", "Expansion/Column"};
    muster_pattern pattern = pattern_named(names[draw(twin, COUNT_OF(names))]);
    pattern.spacing = 1.5 + draw(twin, 3);
    if (draw(twin, 4) == 0) pattern.looseness = 0.3;
    return pattern;
}

static void add_group(Twin *twin, uint64_t *group)
{
    const muster_pattern pattern = some_pattern(twin);
    muster_group_options options = squad_of(1 + draw(twin, 10));
    options.pattern = &pattern;
    options.speed = 2 + draw(twin, 6);
    if (draw(twin, 3) == 0) options.travel = 0;
    do {
        options.anchor = some_place(twin);
    } while (muster_crowd_add_group(twin->crowd, &options, group) != MUSTER_OK);
    muster_crowd_set_goal(twin->crowd, *group, some_place(twin));
}

static Twin twin_start(const muster_bundle *bundle, uint64_t seed)
{
    Twin twin = {.random = {seed}};
    cr_assert(muster_navigator_create(bundle, NULL, &twin.navigator) == MUSTER_OK);
    muster_crowd_options options = muster_crowd_options_default();
    options.navigator = twin.navigator;
    cr_assert(muster_crowd_create(&options, &twin.crowd) == MUSTER_OK);
    for (size_t i = 0; i < GROUPS; i++) add_group(&twin, &twin.groups[i]);
    return twin;
}

static void give_an_order(Twin *twin)
{
    muster_crowd *crowd = twin->crowd;
    uint64_t *group = &twin->groups[draw(twin, GROUPS)];
    const muster_point other = muster_crowd_group(crowd, twin->groups[draw(twin, GROUPS)])->anchor;
    const muster_point own = muster_crowd_group(crowd, *group)->anchor;
    const muster_pattern pattern = some_pattern(twin);
    const uint64_t member = 1 + draw(twin, 4);
    switch (draw(twin, 10)) {
    case 0: muster_crowd_set_goal(crowd, *group, some_place(twin)); break;
    case 1: muster_crowd_set_goal(crowd, *group, other); break;
    case 2: muster_crowd_set_pattern(crowd, *group, &pattern); break;
    case 3: muster_crowd_add_member(crowd, *group, own, NULL, NULL); break;
    case 4: muster_crowd_remove_member(crowd, *group, member); break;
    case 5: muster_crowd_move_member(crowd, *group, member, other); break;
    case 6:
        muster_crowd_lead(crowd, *group, (muster_point){own.x + 0.3, own.y, own.z}, 0, 0);
        break;
    case 7:
        muster_crowd_remove_group(crowd, *group);
        add_group(twin, group);
        break;
    default:
        // The slots are assigned again before the crowd has heard of the door.
        muster_navigator_set_door(twin->navigator, 1, draw(twin, 2) == 0);
        muster_crowd_set_pattern(crowd, *group, &pattern);
    }
}

// Open ground that is empty, and at home everywhere, is never looked for again.
static void hinder(Twin *twin)
{
    twin->crowd->takes_no_shortcuts = true;
    for (size_t i = 0; i < GROUPS; i++) {
        Group *group = crowd_find(twin->crowd, twin->groups[i]);
        group->ground.nearby = (OpenGround){.home = {-HUGE_VAL, -HUGE_VAL, HUGE_VAL, HUGE_VAL}};
    }
}

static void twin_step(Twin *twin, int64_t step, bool is_hindered)
{
    if (draw(twin, 40) == 0) give_an_order(twin);
    // A look at a group has its slots assigned.
    for (size_t i = 0; i < GROUPS; i++) muster_crowd_group(twin->crowd, twin->groups[i]);
    if (is_hindered) hinder(twin);
    muster_crowd_step(twin->crowd, step);
}

static bool are_same(muster_point a, muster_point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool groups_are_same(const Twin *twins, size_t index)
{
    const Squad quick = {twins[QUICK].crowd, twins[QUICK].groups[index]};
    const Squad plain = {twins[PLAIN].crowd, twins[PLAIN].groups[index]};
    const muster_group a = squad_group(quick);
    const muster_group b = squad_group(plain);
    bool is_same = a.state == b.state && a.count == b.count && a.lag == b.lag &&
                   a.is_at_rest == b.is_at_rest && are_same(a.anchor, b.anchor);
    for (size_t i = 0; is_same && i < a.count; i++) {
        const muster_member first = squad_member(quick, i);
        const muster_member second = squad_member(plain, i);
        is_same = are_same(first.position, second.position) &&
                  are_same(first.velocity, second.velocity) &&
                  are_same(first.target, second.target);
    }
    return is_same;
}

Test(crowd_shortcuts, a_crowd_that_takes_none_moves_the_same_to_the_last_bit)
{
    write_grid("a.asc", SIDE, SIDE, hills, NULL);
    muster_bundle *bundle = loaded_terrain("heightmap = \"a.asc\"; zones = ({ name = \"yard\"; at "
                                           "= [140, 110]; radius = 35; open = true; });");
    const int64_t steps[] = {50000, 200000, 700000};
    size_t untouched = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Twin twins[TWIN_COUNT] = {twin_start(bundle, seed), twin_start(bundle, seed)};
        for (size_t step = 0; step < STEPS; step++) {
            for (size_t i = 0; i < TWIN_COUNT; i++)
                twin_step(&twins[i], steps[seed % COUNT_OF(steps)], i == PLAIN);
            untouched += twins[QUICK].crowd->is_untouched;
            for (size_t i = 0; i < GROUPS; i++) {
                if (!groups_are_same(twins, i))
                    cr_assert_fail("seed %d, step %zu, group %zu", (int)seed, step, i);
            }
        }
        for (size_t i = 0; i < TWIN_COUNT; i++) {
            muster_crowd_free(twins[i].crowd);
            muster_navigator_free(twins[i].navigator);
        }
    }
    const size_t all = (size_t)SEEDS * STEPS;
    cr_expect(untouched > all / 4 && untouched < all, "%zu", untouched);
    muster_bundle_free(bundle);
}

Test(crowd_shortcuts, a_steady_march_takes_them_all)
{
    write_grid("a.asc", SIDE, SIDE, hills, NULL);
    muster_bundle *bundle = loaded_terrain("heightmap = \"a.asc\";");
    muster_crowd_options options = muster_crowd_options_default();
    cr_assert(muster_navigator_create(bundle, NULL, &options.navigator) == MUSTER_OK);
    for (int flies = 0; flies <= 1; flies++) {
        muster_group_options seven = squad_of(7);
        seven.anchor = (muster_point){150, 30, 0};
        if (flies) seven.travel = 0;
        const Squad squad = squad_start(&options, flies ? "flock" : "wedge", seven);
        squad_send(squad, (muster_point){150, 70, 0});
        squad_run(squad, 5);
        cr_expect(squad.crowd->is_untouched && broad_phase_is_clear(squad.crowd));

        Group *group = crowd_find(squad.crowd, squad.id);
        const double seconds = (double)FRAME / SECOND;
        anchor_advance(group, seconds, 1);
        cr_expect(members_cruise(group, seconds, false) == (lanes_are_available() ? 7 : 0));
        muster_crowd_free(squad.crowd);
    }
    muster_navigator_free(options.navigator);
    muster_bundle_free(bundle);
}

// The right of a line marches through a zone, until that closes.
Test(crowd_shortcuts, open_ground_is_forgotten_when_a_zone_closes)
{
    write_plain(SIDE, SIDE);
    muster_bundle *bundle = loaded_terrain("heightmap = \"a.asc\"; zones = ({ name = \"yard\"; at "
                                           "= [125, 105]; radius = 4; open = true; });");
    for (int is_stepped = 0; is_stepped <= 1; is_stepped++) {
        muster_crowd_options options = muster_crowd_options_default();
        cr_assert(muster_navigator_create(bundle, NULL, &options.navigator) == MUSTER_OK);
        muster_group_options five = squad_of(5);
        five.anchor = (muster_point){118, 101, 0};
        const Squad squad = squad_start(&options, "line", five);
        squad_send(squad, (muster_point){118, 200, 0});
        squad_run(squad, 1);
        cr_expect(squad_member(squad, 4).target.x > 120);

        muster_navigator_set_door(options.navigator, 1, false);
        const muster_pattern line = pattern_named("line");
        if (is_stepped) {
            muster_crowd_step(squad.crowd, FRAME);
        } else {
            muster_crowd_set_pattern(squad.crowd, squad.id, &line);
        }
        cr_expect(squad_member(squad, 4).target.x < 120, "stepped: %d", is_stepped);
        muster_crowd_free(squad.crowd);
        muster_navigator_free(options.navigator);
    }
    muster_bundle_free(bundle);
}
