#include "base/maths.h"
#include "runtime/patrols/walk.h"
#include "tests/runtime/squads.h"

SUITE(groups);

#define SPACING 2.0

static muster_point at(double x, double y)
{
    return (muster_point){x, y, 0};
}

static Squad squad_facing(const char *pattern, double heading)
{
    muster_group_options options = squad_of(10);
    options.facing_x = maths_sin(heading);
    options.facing_y = maths_cos(heading);
    return squad_start(NULL, pattern, options);
}

Test(groups, a_straight_march_changes_no_slot_and_lags_under_a_tenth_of_the_spacing)
{
    const char *const patterns[] = {"line", "wedge", "circle", "Expansion/Column"};
    const int64_t steps[] = {FRAME, SECOND / 10, SECOND, 7 * (int64_t)SECOND};
    for (size_t i = 0; i < 8 * COUNT_OF(patterns) * COUNT_OF(steps); i++) {
        const double heading = 45.0 * (double)(i % 8);
        const int64_t step = steps[i / 8 % COUNT_OF(steps)];
        const Squad squad = squad_facing(patterns[i / 8 / COUNT_OF(steps)], heading);
        squad_send(squad, at(500 * maths_sin(heading), 500 * maths_cos(heading)));
        double worst = 0;
        for (int64_t time = 0; time < 20 * (int64_t)SECOND; time += step) {
            muster_crowd_step(squad.crowd, step);
            worst = fmax(worst, squad_group(squad).lag);
        }
        const muster_group group = squad_group(squad);
        cr_expect(worst < SPACING / 10 && group.slot_changes == 0, "case %zu: %g", i, worst);
        cr_expect(group.travelled > 19 * 3.64, "case %zu went %g", i, group.travelled);
        muster_crowd_free(squad.crowd);
    }
}

Test(groups, offsets_turn_with_the_anchor)
{
    const Squad squad = squad_start(NULL, "wedge", squad_of(3));
    cr_expect(point_distance(squad_member(squad, 1).position, at(1, -2)) == 0);
    squad_send(squad, at(100, 0));
    squad_run(squad, 40);
    const muster_group group = squad_group(squad);
    cr_expect(group.state == MUSTER_GROUP_ARRIVED && group.is_at_rest && group.facing_x == 1);
    cr_expect(point_distance(squad_member(squad, 1).position, at(98, -1)) < 0.01);
    cr_expect(group.slot_changes == 0 && squad_member(squad, 1).facing_x == 1);
    muster_crowd_free(squad.crowd);
}

Test(groups, nobody_overshoots_the_goal_or_a_distant_slot)
{
    const int64_t steps[] = {1000, FRAME, SECOND / 4, SECOND};
    for (size_t i = 0; i < 2 * COUNT_OF(steps); i++) {
        const Squad squad = squad_start(NULL, "line", squad_of(1));
        if (i % 2) muster_crowd_move_member(squad.crowd, squad.id, 1, at(0, -25));
        if (i % 2 == 0) squad_send(squad, at(0, 25));
        double furthest = -HUGE_VAL;
        while (!squad_group(squad).is_at_rest) {
            muster_crowd_step(squad.crowd, steps[i / 2]);
            furthest = fmax(furthest, squad_member(squad, 0).position.y - (i % 2 ? 0 : 25));
        }
        cr_expect(fabs(furthest) < 0.01, "case %zu: %g", i, furthest);
        muster_crowd_free(squad.crowd);
    }
}

Test(groups, the_anchor_waits_for_a_straggler)
{
    const Squad squad = squad_start(NULL, "line", squad_of(4));
    const muster_point stuck = squad_member(squad, 3).position;
    squad_send(squad, at(0, 50));
    for (size_t i = 0; i < 1200; i++) {
        muster_crowd_move_member(squad.crowd, squad.id, 4, stuck);
        muster_crowd_step(squad.crowd, FRAME);
    }
    cr_expect(squad_group(squad).travelled < 2 * SPACING);
    squad_run(squad, 20);
    cr_expect(squad_group(squad).state == MUSTER_GROUP_ARRIVED);
    muster_crowd_free(squad.crowd);
}

Test(groups, roles_bind_with_either_assignment)
{
    for (int method = MUSTER_ASSIGN_OPTIMAL; method <= MUSTER_ASSIGN_GREEDY; method++) {
        muster_group_options options = squad_of(5);
        options.roles = (const char *const[]){"medic", NULL, "", "scout", "Leader"};
        options.assignment = (muster_assignment)method;
        const Squad squad = squad_start(NULL, "wedge", options);
        cr_expect(squad_member(squad, 4).slot == 0 && squad_member(squad, 4).lag == 0);
        muster_crowd_reserve_slot(squad.crowd, squad.id, 3, "MEDIC");
        const muster_pattern line = pattern_named("line");
        muster_crowd_set_pattern(squad.crowd, squad.id, &line);
        cr_expect(squad_member(squad, 4).slot == 2 && squad_member(squad, 0).slot == 3);
        muster_crowd_reserve_slot(squad.crowd, squad.id, 4, "leader");
        cr_expect(squad_member(squad, 4).slot == 4);
        expect_text(squad_member(squad, 3).role, "scout");
        muster_crowd_free(squad.crowd);
    }
}

Test(groups, a_casualty_and_a_recruit_leave_no_gap)
{
    const Squad squad = squad_start(NULL, "wedge", squad_of(5));
    cr_expect(muster_crowd_remove_member(squad.crowd, squad.id, 1) == MUSTER_OK);
    cr_expect(muster_crowd_remove_member(squad.crowd, squad.id, 1) == MUSTER_NOT_FOUND);
    unsigned taken = 0;
    for (size_t i = 0; i < 4; i++) taken |= 1U << squad_member(squad, i).slot;
    cr_expect(taken == 0xF && squad_member(squad, 0).slot == 1 && squad_member(squad, 2).slot == 3);
    squad_run(squad, 10);

    uint64_t recruit = 0;
    muster_crowd_add_member(squad.crowd, squad.id, at(-9, -20), NULL, &recruit);
    squad_run(squad, 10);
    cr_expect(recruit == 6 && squad_member(squad, 4).id == 6 && squad_member(squad, 4).slot == 4);
    cr_expect(squad_group(squad).is_at_rest && squad_group(squad).lag < 0.01);
    muster_crowd_free(squad.crowd);
}

Test(groups, members_on_one_spot_part_and_still_arrive)
{
    muster_pattern heap = pattern_named("line");
    heap.scale = 0;
    for (uint32_t count = 2; count <= 200; count *= 10) {
        muster_group_options options = squad_of(count);
        options.pattern = &heap;
        const Squad squad = squad_start(NULL, NULL, options);
        squad_send(squad, at(0, 20));
        squad_run(squad, 12);
        cr_expect(squad_group(squad).state == MUSTER_GROUP_ARRIVED &&
                  squad_group(squad).is_at_rest);
        cr_expect(squad_closest_pair(squad) > (count == 2 ? 0.3 : 0));
        muster_crowd_free(squad.crowd);
    }
}

Test(groups, a_passer_by_steps_round_one_who_is_at_rest)
{
    const Squad walker = squad_start(NULL, "line", squad_of(1));
    muster_group_options options = squad_of(1);
    options.anchor = at(0.05, 10);
    uint64_t bystander = 0;
    muster_crowd_add_group(walker.crowd, &options, &bystander);
    muster_crowd_set_speed(walker.crowd, walker.id, 1.4);
    squad_send(walker, at(0, 20));
    double swerve = 0;
    while (squad_group(walker).state == MUSTER_GROUP_MOVING) {
        muster_crowd_step(walker.crowd, FRAME);
        swerve = fmin(swerve, squad_member(walker, 0).position.x);
    }
    cr_expect(swerve < -0.03, "%g", swerve);
    cr_expect(muster_crowd_group(walker.crowd, bystander)->is_at_rest);
    muster_crowd_free(walker.crowd);
}

Test(groups, a_led_group_keeps_up_at_any_step_and_rests_when_its_leader_does)
{
    const int64_t steps[] = {FRAME, SECOND, 10 * (int64_t)SECOND};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const Squad squad = squad_start(NULL, "Expansion/Vee", squad_of(7));
        double x = 0;
        for (int64_t time = 0; time < 60 * (int64_t)SECOND; time += steps[i]) {
            x += 6.71 * (double)steps[i] / SECOND;
            muster_crowd_lead(squad.crowd, squad.id, at(x, 0), 0, 0);
            muster_crowd_step(squad.crowd, steps[i]);
        }
        const muster_group group = squad_group(squad);
        cr_expect(group.anchor.x == x && group.facing_x == 1 && group.lag < SPACING / 10);
        squad_run(squad, 5);
        muster_crowd_lead(squad.crowd, squad.id, at(x, 0), 0, 0);
        cr_expect(squad_group(squad).is_at_rest && squad_group(squad).state == MUSTER_GROUP_LED);
        cr_expect(muster_crowd_step(squad.crowd, INT64_MAX) == MUSTER_OK);
        muster_crowd_free(squad.crowd);
    }
}

static muster_point loose_march(uint64_t seed, const char *name)
{
    muster_crowd_options crowd = muster_crowd_options_default();
    crowd.seed = seed;
    muster_pattern loose = pattern_named("Expansion/Wall");
    loose.looseness = 0.5;
    muster_group_options options = squad_of(3);
    options.pattern = &loose;
    options.name = name;
    const Squad squad = squad_start(&crowd, NULL, options);
    squad_send(squad, at(0, 1000));
    squad_run(squad, 30);
    muster_point stray = squad_member(squad, 2).target;
    stray.x -= 2;
    stray.y -= squad_group(squad).anchor.y;
    muster_crowd_free(squad.crowd);
    return stray;
}

Test(groups, looseness_is_bounded_and_drawn_from_the_seed_and_the_name)
{
    const muster_point stray = loose_march(1, "alpha");
    cr_expect(fabs(stray.x) <= 0.5 && fabs(stray.y) <= 0.5);
    cr_expect(point_distance(stray, loose_march(1, "alpha")) == 0);
    cr_expect(point_distance(stray, loose_march(2, "alpha")) > 0);
    cr_expect(point_distance(stray, loose_march(1, "bravo")) > 0);
}

Test(groups, a_flock_gathers_a_stray_and_flies_to_its_goal)
{
    const Squad flock = squad_start(NULL, "flock", squad_of(30));
    muster_crowd_move_member(flock.crowd, flock.id, 7, at(60, 0));
    const muster_point goal = {0, 80, 30};
    squad_send(flock, goal);
    squad_run(flock, 60);
    cr_expect(squad_group(flock).state == MUSTER_GROUP_ARRIVED && squad_closest_pair(flock) > 0.5);
    for (size_t i = 0; i < 30; i++)
        cr_expect(point_distance(squad_member(flock, i).position, goal) < 7);
    muster_crowd_free(flock.crowd);
}

Test(groups, a_stale_id_is_not_found_even_when_its_place_is_taken)
{
    const Squad old = squad_start(NULL, "line", squad_of(2));
    muster_crowd *crowd = old.crowd;
    uint64_t heir = 0;
    cr_expect(muster_crowd_remove_group(crowd, old.id) == MUSTER_OK);
    cr_expect(muster_crowd_add_group(crowd, NULL, &heir) == MUSTER_OK && heir != old.id);
    const uint64_t stale[] = {old.id, 0, UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        const uint64_t id = stale[i];
        const muster_status statuses[] = {
            muster_crowd_remove_group(crowd, id),
            muster_crowd_set_goal(crowd, id, at(0, 0)),
            muster_crowd_lead(crowd, id, at(0, 0), 0, 0),
            muster_crowd_set_speed(crowd, id, 1),
            muster_crowd_set_pattern(crowd, id, NULL),
            muster_crowd_reserve_slot(crowd, id, 0, "a"),
            muster_crowd_add_member(crowd, id, at(0, 0), NULL, NULL),
            muster_crowd_remove_member(crowd, id, 1),
            muster_crowd_move_member(crowd, id, 1, at(0, 0)),
        };
        for (size_t j = 0; j < COUNT_OF(statuses); j++) cr_expect(statuses[j] == MUSTER_NOT_FOUND);
        cr_expect(!muster_crowd_group(crowd, id) && !muster_crowd_member(crowd, id, 0));
    }
    muster_crowd_free(crowd);
}

// Reads it from the last to the first, and fails unless it has just these groups.
static void expect_list(muster_crowd *crowd, const uint64_t *ids, size_t count)
{
    cr_expect(!muster_crowd_live_group(crowd, count));
    for (size_t i = count; i-- > 0;) {
        const muster_group *group = muster_crowd_live_group(crowd, i);
        cr_expect(group && group->id == ids[i], "index %zu of %zu", i, count);
    }
}

Test(groups, the_list_has_each_live_group_once_and_keeps_its_order)
{
    muster_crowd *crowd = NULL;
    cr_assert(muster_crowd_create(NULL, &crowd) == MUSTER_OK);
    cr_expect(!muster_crowd_live_group(crowd, 0) && !muster_crowd_live_group(NULL, 0));
    uint64_t ids[5];
    for (uint32_t i = 0; i < COUNT_OF(ids); i++) {
        const muster_group_options options = squad_of(i);
        cr_assert(muster_crowd_add_group(crowd, &options, &ids[i]) == MUSTER_OK);
    }
    expect_list(crowd, ids, COUNT_OF(ids));
    cr_expect(muster_crowd_group(crowd, ids[2])->id == ids[2]);

    // Groups come and go before the place that was last read, at it, and after it.
    cr_expect(muster_crowd_live_group(crowd, 3)->count == 3);
    muster_crowd_remove_group(crowd, ids[3]);
    muster_crowd_remove_group(crowd, ids[0]);
    cr_expect(muster_crowd_live_group(crowd, 2)->id == ids[4]);
    cr_assert(muster_crowd_add_group(crowd, NULL, &ids[0]) == MUSTER_OK);
    expect_list(crowd, (const uint64_t[]){ids[0], ids[1], ids[2], ids[4]}, 4);
    muster_crowd_remove_group(crowd, ids[2]);
    cr_expect(!muster_crowd_live_group(crowd, SIZE_MAX));
    expect_list(crowd, (const uint64_t[]){ids[0], ids[1], ids[4]}, 3);

    size_t removed = 0;
    for (; muster_crowd_live_group(crowd, 0); removed++)
        muster_crowd_remove_group(crowd, muster_crowd_live_group(crowd, 0)->id);
    cr_expect(removed == 3);
    muster_crowd_free(crowd);
}

Test(groups, bad_arguments_are_refused)
{
    const Squad squad = squad_start(NULL, "line", squad_of(2));
    muster_crowd *crowd = squad.crowd;
    muster_pattern pattern = pattern_named("phalanx");
    cr_expect(muster_crowd_set_pattern(crowd, squad.id, &pattern) == MUSTER_NOT_FOUND);
    pattern = pattern_named("wedge");
    pattern.spacing = -1;
    cr_expect(muster_crowd_set_pattern(crowd, squad.id, &pattern) == MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_crowd_set_goal(crowd, squad.id, at(NAN, 0)) == MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_crowd_set_speed(crowd, squad.id, -1) == MUSTER_INVALID_ARGUMENT);
    cr_expect(muster_crowd_step(crowd, -1) == MUSTER_INVALID_ARGUMENT);
    uint64_t id = 0;
    const muster_group_options horde = squad_of(10001);
    cr_expect(muster_crowd_add_group(crowd, &horde, &id) == MUSTER_LIMIT_REACHED);
    expect_text(squad_group(squad).pattern, "line");
    muster_crowd_free(crowd);
}

Test(groups, any_allocation_may_fail_and_steps_make_none)
{
    muster_status status = MUSTER_OUT_OF_MEMORY;
    for (size_t ration = 0; status != MUSTER_OK; ration++) {
        size_t left = ration;
        muster_crowd_options options = muster_crowd_options_default();
        options.allocator = (muster_allocator){rationed_reallocate, &left};
        const muster_group_options group = squad_of(16);
        Squad squad = {0};
        status = muster_crowd_create(&options, &squad.crowd);
        if (!status) status = muster_crowd_add_group(squad.crowd, &group, &squad.id);
        if (!status) status = muster_crowd_add_member(squad.crowd, squad.id, at(9, 9), "a", NULL);
        if (!status) status = muster_crowd_reserve_slot(squad.crowd, squad.id, 2, "a");
        if (!status) status = muster_crowd_set_goal(squad.crowd, squad.id, at(30, 0));
        cr_assert(status == MUSTER_OK || status == MUSTER_OUT_OF_MEMORY);
        if (squad.crowd) squad_run(squad, status == MUSTER_OK ? 30 : 1);
        if (!status) cr_expect(squad_group(squad).state == MUSTER_GROUP_ARRIVED);
        muster_crowd_free(squad.crowd);
    }
}
