#include "base/bytes.h"
#include "runtime/bundle_format.h"
#include "tests/runtime/squads.h"
#include "tests/support/configs.h"

SUITE(formation);

#define EXAMPLE SOURCE_FOLDER "/examples/formations.hpp"

static const char *json(const char *words)
{
    return shell(text_of("muster formation %s --format json | tr -d '\\n'", words)).out;
}

Test(formation, prints_offsets_and_assignments)
{
    expect_cases(json,
                 {"wedge --count 3 spacing=3 depth=1", "{\"slots\":[[0,0],[1.5,1],[-1.5,1]]}"},
                 {"line --count 1 reference_count=4", "{\"slots\":[[0,0]]}"},
                 {"circle --count 1 reference_count=4 radius=5", "{\"slots\":[[10,0]]}"},
                 {"line --count 0", "{\"slots\":[]}"},
                 {"line spacing=40 --members='-1,0;-20,0'",
                  "{\"slots\":[[-20,0],[20,0]],\"assignment\":[1,0],\"distance\":21}"},
                 {"line spacing=40 --members='9,5; -10,5' --anchor 10,5 --greedy",
                  "{\"slots\":[[-20,0],[20,0]],\"assignment\":[0,1],\"distance\":59}"});
}

Test(formation, wrong_usage_says_what_would_work)
{
    const Case cases[] = {
        {"wegde", "did you mean 'wedge'?"},
        {"vee", "did you mean 'Expansion/Vee'?"},
        {"phalanx", "there are: line, wedge"},
        {"Expansion/RANDOM", "name one shape"},
        {"line radius=3", "it has: spacing, scale, reference_count"},
        {"line spacing=-1", "above 0"},
        {"line spacing=1,5", "with a point"},
        {"line reference_count=1.5", "whole number"},
        {"line --count 2.5", "whole number"},
        {"line --count 10001", "10000"},
        {"line --members '1,2;3'", "'3' in --members is not a point"},
        {"line --members 1,2 --count 1", "leave out --count"},
        {"line --greedy", "need --members"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = shell(text_of("muster formation %s", cases[i].input));
        cr_expect(outcome.status == 2 && !*outcome.out, "%s", cases[i].input);
        expect_contains(outcome.err, cases[i].expected);
    }
}

Test(formation, a_shape_is_the_same_from_source_and_from_a_bundle)
{
    const char *arrow = "{\"slots\":[[0,0],[0,-4],[-2,-2],[2,-2],[-3,0],[3,0],[-4,2]]}";
    expect_text(json("West/Arrow --count 7 " EXAMPLE), arrow);
    expect_contains(shell("muster compile " EXAMPLE " -o a.mcb").err, "2 formations");
    expect_text(json("east/arrow --count 7 a.mcb"), arrow);
    expect_contains(shell("muster inspect a.mcb").out, "East/Arrow");
}

static const char *in_shape(const char *name, const char *parts)
{
    return text_of("class cfgFormations { class West { class %s { %s }; }; class East: West {}; };",
                   name, parts);
}

static const char *broken_by_entry(const char *entry)
{
    return rules_broken(in_shape(
        "A", text_of("class Fixed { a[] = {-1, 0, 0, 0}; }; class Pattern { b%s; };", entry)));
}

Test(formation, a_mistake_that_sides_inherit_is_reported_once)
{
    expect_cases(broken_by_entry, {"[] = {-1, 1, 0, \"-0.785398f\", 0}", ""},
                 {"[] = {-1, 1, 0, \"pi/4\"}", ""}, {" = 1", "formation/malformed-entry"},
                 {"[] = {}", "formation/malformed-entry"},
                 {"[] = {-1, {1}, 0, 0}", "formation/malformed-entry"},
                 {"[] = {-1, \"left\", 0, 0}", "formation/malformed-entry"},
                 {"[] = {-1, 1e30, 0, 0}", "formation/malformed-entry"},
                 {"[] = {-0.5, 1, 0, 0}", "formation/malformed-entry"},
                 {"[] = {-3, 1, 0, 0}", "formation/bad-reference"},
                 {"[] = {-1, 0, 0, 0}", "formation/shared-place"});
    expect_contains(messages(in_shape("A", "class Fixed {}; class Patern {};")),
                    "did you mean 'Pattern'?");
}

Test(formation, a_patch_of_a_stock_shape_is_not_blamed_and_not_laid_out)
{
    const char *patch = "class Fixed { FormationPositionInfo2[] = {0, 2, -1, 0}; };";
    expect_text(rules_broken(in_shape("Wedge", patch)), "");
    const Outcome outcome = shell("muster formation West/Wedge config.cpp");
    cr_expect(outcome.status == 1);
    expect_contains(outcome.err, "--base");
}

Test(formation, a_bundle_with_any_byte_changed_is_refused_or_safe)
{
    const Str sound = compiled(read_file(EXAMPLE).start);
    size_t refused = 0;
    for (size_t at = BUNDLE_CHECKSUM_OFFSET + 4; at < sound.length; at++) {
        Buffer bytes = {.memory = test_arena()->memory};
        buffer_append(&bytes, sound);
        bytes.items[at] ^= 0x7F;
        bytes_patch_u32(&bytes, BUNDLE_CHECKSUM_OFFSET,
                        bytes_crc32(str_skip(buffer_text(&bytes), BUNDLE_CHECKSUM_OFFSET + 4)));
        muster_bundle *bundle = NULL;
        refused += muster_bundle_load(bytes.items, bytes.count, NULL, &bundle, NULL) != MUSTER_OK;
        const muster_pattern arrow = pattern_named("West/Arrow");
        muster_vector offsets[20] = {0};
        muster_pattern_slots(bundle, &arrow, COUNT_OF(offsets), offsets);
        cr_expect(isfinite(offsets[19].x) && isfinite(offsets[19].y));
        muster_bundle_free(bundle);
        buffer_free(&bytes);
    }
    cr_expect(refused > 80);
}

Test(formation, plot_draws_each_slot_and_member)
{
    cr_assert(
        shell("muster plot --formation wedge depth=1 --members '0,0;5,1;-3,2' -o a.svg").status ==
        0);
    expect_text(shell("grep -o \"circle r='12'\" a.svg | wc -l").out, "3\n");
    expect_contains(read_file("a.svg").start, "the way to its slot");
    write_file("a.hpp", read_file(EXAMPLE).start);
    cr_expect(shell("muster plot --formation West/Arrow a.hpp -o a.hpp").status == 2);
    cr_expect(shell("muster plot --formation wedge -o a.png").status == 2);
    cr_expect(shell("muster plot -o a.svg").status == 2 && !file_exists("a.png"));
}
