#include <muster/steering.h>

#include "base/number.h"
#include "runtime/groups/separation.h"
#include "tests/runtime/squads.h"
#include "tests/support/patrols.h"

SUITE(formations);

#define ARRIVE_CORPUS SOURCE_FOLDER "/../shared/corpus/formations/arrive.tsv"

static const char *slots_of(const char *name, size_t count, double scale)
{
    muster_pattern pattern = pattern_named(name);
    pattern.scale = scale;
    Vec2 offsets[8];
    cr_assert(muster_pattern_slots(NULL, &pattern, count, offsets) == MUSTER_OK);
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        text = text_of("%s%s%s,%s", text, i > 0 ? " " : "",
                       number_format_decimals(offsets[i].x, 2).text,
                       number_format_decimals(offsets[i].y, 2).text);
    }
    return text;
}

Test(formations, the_plain_patterns_default_to_two_metres)
{
    expect_text(slots_of("line", 4, 1), "-3,0 -1,0 1,0 3,0");
    expect_text(slots_of("WEDGE", 4, 1), "0,0 1,2 -1,2 2,4");
    expect_text(slots_of("circle", 4, 2), "6,0 0,6 -6,0 0,-6");
}

Test(formations, expansion_scales_what_the_mod_scales)
{
    expect_text(slots_of("Expansion/Vee", 4, 2), "0,0 -4,4 4,4 -8,8");
    expect_text(slots_of("Expansion/InvVee", 3, 1), "0,0 -2,-2 2,-2");
    expect_text(slots_of("Expansion/Wall", 4, 1), "0,0 -2,0 2,0 -4,0");
    expect_text(slots_of("Expansion/Column", 4, 2), "0,0 -2,4 2,4 -2,8");
    expect_text(slots_of("Expansion/InvColumn", 3, 2), "0,0 -2,-4 2,-4");
    expect_text(slots_of("Expansion/File", 3, 2), "0,0 0,4 0,8");
    expect_text(slots_of("Expansion/InvFile", 3, 1), "0,0 0,-2 0,-4");
    expect_text(slots_of("Expansion/Circle", 4, 2), "0,0 4,2 0,6 -4,2");
    expect_text(slots_of("Expansion/Circle", 6, 1), "0,0 2.34,1.35 2.34,4.05 0,5.4 -2.34,4.05 "
                                                    "-2.34,1.35");
    expect_text(slots_of("Expansion/Star", 4, 1), "0,0 1,2 0,4 -1,2");
    expect_text(slots_of("Expansion/CircleDot", 5, 1), "0,0 2,0 0,2 -2,0 0,-2");
    expect_text(slots_of("Expansion/StarDot", 5, 1), "0,0 2,0 0,4 -2,0 0,-4");
    expect_text(slots_of("Expansion/StarDot", 1, 1), "0,0");
}

Test(formations, random_draws_each_of_the_eleven_shapes)
{
    Buffer drawn = {.memory = test_arena()->memory};
    const Squad squad = squad_start(NULL, "line", squad_of(1));
    const muster_pattern random = pattern_named("expansion/random");
    size_t shapes = 0;
    for (size_t i = 0; i < 200; i++) {
        muster_crowd_set_pattern(squad.crowd, squad.id, &random);
        const char *name = text_of("%s;", squad_group(squad).pattern);
        shapes += !strstr(buffer_terminated(&drawn), name);
        buffer_append(&drawn, str_from(name));
    }
    cr_expect(shapes == 11);
    expect_lacks(buffer_finish(&drawn, test_arena()).start, "RANDOM");
    muster_crowd_free(squad.crowd);
}

Test(formations, a_patrol_has_the_pattern_of_its_settings)
{
    write_file("a.json", patrol_settings("", NULL,
                                         "'Formation': 'Column', 'FormationScale': 1.5, "
                                         "'FormationLooseness': 0.25 ;; 'Formation': ''"));
    cr_assert(shell("muster compile a.json -o a.mcb").status == 0);
    const Str bytes = read_file("a.mcb");
    muster_bundle *bundle = NULL;
    muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL);
    muster_pattern pattern = muster_pattern_default();
    cr_assert(muster_bundle_patrol_pattern(bundle, 0, &pattern) == MUSTER_OK);
    expect_text(pattern.name, "Expansion/Column");
    cr_expect(pattern.scale == 1.5 && pattern.looseness == 0.25);
    muster_bundle_patrol_pattern(bundle, 1, &pattern);
    expect_text(pattern.name, "flock");
    cr_expect(muster_bundle_patrol_pattern(bundle, 2, &pattern) == MUSTER_NOT_FOUND);
    muster_bundle_free(bundle);
}

// Assignment

enum { MOST_TRIED = 7 };

// By the best way to fill each set of slots with the first members.
static double least_total(const Vec2 *members, const Vec2 *slots, size_t count)
{
    double best[1 << MOST_TRIED] = {0};
    for (unsigned set = 1; set < 1U << count; set++) {
        const Vec2 member = members[__builtin_popcount(set) - 1];
        best[set] = HUGE_VAL;
        for (size_t i = 0; i < count; i++) {
            if (set >> i & 1)
                best[set] = fmin(best[set], best[set ^ 1U << i] + vec2_distance(member, slots[i]));
        }
    }
    return best[(1U << count) - 1];
}

static Vec2 grid_point(Random *random, size_t side)
{
    const double x = (double)random_below(random, side);
    return (Vec2){x, (double)random_below(random, side)};
}

Test(formations, no_assignment_is_shorter_than_the_optimal_one)
{
    Random random = {1};
    for (size_t trial = 0; trial < 2000; trial++) {
        const size_t count = 1 + trial % MOST_TRIED;
        Vec2 members[MOST_TRIED] = {0};
        Vec2 slots[MOST_TRIED] = {0};
        for (size_t i = 0; i < count; i++) {
            members[i] = grid_point(&random, trial % 2 ? 3 : 1000);
            slots[i] = grid_point(&random, trial % 2 ? 3 : 1000);
        }
        uint32_t taken[MOST_TRIED];
        muster_assign_slots(members, slots, count, MUSTER_ASSIGN_OPTIMAL, NULL, taken);
        double total = 0;
        unsigned filled = 0;
        for (size_t i = 0; i < count; i++) {
            total += vec2_distance(members[i], slots[taken[i]]);
            filled |= 1U << taken[i];
        }
        if (filled + 1 != 1U << count || total > least_total(members, slots, count) + 1e-9)
            cr_assert_fail("trial %zu", trial);
    }
}

// Separation

Test(formations, the_grid_finds_the_neighbours_that_trying_all_pairs_does)
{
    enum { MOST = 150 };
    Random random = {2};
    Separation grid = {0};
    cr_assert(separation_reserve(&grid, test_arena()->memory, MOST));
    for (size_t count = 1; count <= MOST; count++) {
        const double side = 2 * sqrt((double)count);
        muster_body bodies[MOST];
        Vec2 pushes[MOST] = {0};
        for (size_t i = 0; i < count; i++) {
            const double x = side * (random_unit(&random) - 0.5) - (count % 2 ? 1e8 : 0);
            bodies[i] =
                (muster_body){{x, side * (random_unit(&random) - 0.5)}, .max_acceleration = 1};
            separation_add(&grid, (Vec3){x, bodies[i].position.y, 7}, &pushes[i]);
        }
        separation_run(&grid, 1.5);
        for (size_t i = 0; i < count; i++) {
            if (vec2_distance(pushes[i], muster_steer_separate(bodies, count, i, 1.5, 1)) > 1e-9)
                cr_assert_fail("body %zu of %zu", i, count);
        }
    }
    separation_free(&grid, test_arena()->memory);
}

// Steering

Test(formations, behaviours_are_capped_and_never_divide_by_zero)
{
    const muster_body bodies[] = {{{0, 0}, {1, 0}, 10, 5}, {{0, 0}, {0, 0}, 10, 5}};
    const muster_body *body = bodies;
    cr_expect(vec2_distance(muster_steer_seek(body, (Vec2){6e-8, 8e-8}), (Vec2){3, 4}) < 1e-12);
    cr_expect(vec2_length(muster_steer_seek(body, (Vec2){0, 0})) == 0);
    cr_expect(muster_steer_match_velocity(body, (Vec2){2, 0}, 0.5).x == 2);
    cr_expect(muster_steer_match_velocity(body, (Vec2){2, 0}, 0).x == 0);
    cr_expect(muster_steer_separate(bodies, 2, 0, 1, 3).x == -3);
    cr_expect(muster_steer_separate(bodies, 2, 1, 1, 9).x == 5);
    const Vec2 parts[] = {{4, 0}, {0, 4}};
    const Vec2 blend = muster_steer_blend(body, parts, (const double[]){1.5, 2}, 2);
    cr_expect(vec2_distance(blend, (Vec2){3, 4}) < 1e-12);
}

Test(formations, arrive_comes_to_a_stop)
{
    muster_body body = {.max_speed = 200, .max_acceleration = 200};
    for (size_t i = 0; i < 600; i++)
        muster_body_step(&body, muster_steer_arrive(&body, (Vec2){500, 0}, 5, 100, 0.1), 0.02);
    cr_expect(fabs(body.position.x - 500) < 5 && vec2_length(body.velocity) < 1e-9);
}

static double take_number(Str *rest, char separator)
{
    Str field = str_cut(rest, separator);
    if (str_contains(field, '=')) str_cut(&field, '=');
    double number = 0;
    cr_assert(number_parse_double(str_trim(field), &number));
    return number;
}

// Gale coasts inside the target radius and we brake, so there the test lets the body coast too.
Test(formations, arrive_matches_gale_outside_the_target_radius)
{
    if (!file_exists(ARRIVE_CORPUS)) cr_skip_test("needs the corpus");
    enum { X, Y, SECONDS, SPEED, ACCELERATION, TARGET_RADIUS, SLOW_RADIUS, TIME, PARAMETERS };
    Str rows = read_file(ARRIVE_CORPUS);
    str_cut(&rows, '\n');
    muster_body body = {0};
    size_t compared = 0;
    for (int steps = 0; rows.length > 0; compared++) {
        Str row = str_cut(&rows, '\n');
        str_cut(&row, '\t');
        Str list = str_cut(&row, '\t');
        double p[PARAMETERS];
        for (size_t i = 0; i < PARAMETERS; i++) p[i] = take_number(&list, ',');
        double n[5];
        for (size_t i = 0; i < COUNT_OF(n); i++) n[i] = take_number(&row, '\t');
        const muster_body wanted = {{n[1], n[2]}, {n[3], n[4]}, p[SPEED], p[ACCELERATION]};
        if (n[0] == 0) {
            body = wanted;
            steps = 0;
        }
        for (const Vec2 target = {p[X], p[Y]}; steps < n[0]; steps++) {
            const Vec2 steering =
                muster_steer_arrive(&body, target, p[TARGET_RADIUS], p[SLOW_RADIUS], p[TIME]);
            const bool is_inside = vec2_distance(body.position, target) < p[TARGET_RADIUS];
            muster_body_step(&body, is_inside ? (Vec2){0, 0} : steering, p[SECONDS]);
        }
        cr_expect(vec2_distance(body.position, wanted.position) < 1e-6 &&
                      vec2_distance(body.velocity, wanted.velocity) < 1e-6,
                  "row %zu", compared + 2);
    }
    cr_expect(compared > 200);
}
