#include <muster/runtime.h>
#include <stdlib.h>

#include "base/bytes.h"
#include "runtime/bundle_format.h"
#include "tests/runtime/patrol_sets.h"
#include "tests/support/configs.h"

SUITE(bundle);

enum { SIZE_OFFSET = 16, COUNT_OFFSET = 20 };

static Str sample_bundle(void)
{
    return compiled(in_species("maxCircleCount = \"(meadow factor [0, 0.5]) * 4 / (1 + Rain)\";"));
}

// Whatever loads must also run.
static muster_status try_bundle(Str bytes, const char **reason)
{
    muster_bundle *bundle = NULL;
    const muster_status status =
        muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, reason);
    muster_world *world = NULL;
    if (bundle && muster_world_create(bundle, NULL, &world) == MUSTER_OK) {
        muster_world_set_players(world, 1, &(muster_point){900, 900, 0}, 1);
        muster_world_add_object(world, "Wreck", (muster_point){0}, 0, NULL);
        muster_world_step(world, (muster_world_species(world, 0) ? 2 : 60) * SECOND);
    }
    muster_world_free(world);
    muster_bundle_free(bundle);
    return status;
}

static Buffer editable(Str bytes)
{
    Buffer copy = {.memory = test_arena()->memory};
    buffer_append(&copy, bytes);
    if (!copy.items) abort();
    return copy;
}

// Makes the size and the checksum right again.
static Str sealed(Buffer *bytes)
{
    bytes_patch_u32(bytes, SIZE_OFFSET, (uint32_t)bytes->count);
    bytes_patch_u32(bytes, BUNDLE_CHECKSUM_OFFSET,
                    bytes_crc32(str_skip(buffer_text(bytes), SIZE_OFFSET)));
    return buffer_finish(bytes, test_arena());
}

Test(bundle, the_same_input_gives_the_same_bytes_whatever_its_layout)
{
    const Str first = compiled(in_species("cost = 2; maxCircleCount = \"4 * (1 - sea)\";"));
    cr_expect(str_equal(
        first, compiled(in_species("// again\nmaxCircleCount = 4*(1-sea);\ncost = 1+1;"))));
}

Test(bundle, a_host_finds_an_expression_lists_its_variables_and_evaluates_it)
{
    const Str bytes = sample_bundle();
    muster_bundle *bundle = NULL;
    cr_assert(muster_bundle_load(bytes.start, bytes.length, NULL, &bundle, NULL) == MUSTER_OK);
    expect_text(muster_bundle_world_name(bundle, 0), "Isle");
    cr_expect(!muster_bundle_world_name(bundle, 1) && muster_bundle_metres_per_unit(bundle) == 1);
    cr_expect(!muster_bundle_expression(bundle, "CfgWorlds >> Isle"));

    const muster_expression *expression = muster_bundle_expression(
        bundle,
        "configFile>>cfgworlds>>\"Isle\">>AmbientA3>>Near>>Species>>Rabbit_F>>maxCircleCount");
    cr_assert(expression);
    expect_text(muster_expression_variable(expression, 0), "meadow");
    expect_text(muster_expression_variable(expression, 1), "Rain");
    cr_expect(!muster_expression_variable(expression, 2));
    cr_expect(muster_expression_evaluate(expression, (const float[]){0.25F, 1}, 0) == 1);

    float results[2];
    muster_expression_evaluate_columns(
        expression, (const float *const[]){(const float[]){0.25F, 1}, (const float[]){1, 0}}, 2, 0,
        results);
    cr_expect(results[0] == 1 && results[1] == 4);
    muster_bundle_free(bundle);
}

Test(bundle, every_truncation_and_every_changed_byte_is_refused)
{
    const Str bytes = sample_bundle();
    const char *reason = NULL;
    for (size_t i = 0; i < bytes.length; i++) {
        cr_assert(try_bundle((Str){bytes.start, i}, &reason) == MUSTER_DAMAGED_BUNDLE && reason,
                  "cut at %zu", i);
        Buffer changed = editable(bytes);
        changed.items[i] ^= 1;
        cr_assert(try_bundle(buffer_finish(&changed, test_arena()), &reason) != MUSTER_OK && reason,
                  "changed at %zu", i);
    }
}

static void expect_changes_to_be_verified(Str bytes)
{
    Random random = {6};
    size_t refused = 0;
    for (int i = 0; i < 6000; i++) {
        Buffer changed = editable(bytes);
        changed.items[COUNT_OFFSET + random_below(&random, bytes.length - COUNT_OFFSET)] =
            (char)random_bits(&random);
        refused += try_bundle(sealed(&changed), NULL) != MUSTER_OK;
    }
    cr_expect(refused > 1000 && refused < 5000, "%zu", refused);
}

Test(bundle, content_is_verified_even_under_a_right_checksum)
{
    expect_changes_to_be_verified(sample_bundle());
    const PatrolSet set = random_patrol_set(&(Random){1});
    expect_changes_to_be_verified(bundle_bytes_of(&set));
}

static Str with_unknown_section(uint32_t flags)
{
    Buffer bytes = editable(sample_bundle());
    bytes.items[COUNT_OFFSET]++;
    buffer_append(&bytes, STR("NEW!"));
    bytes_put_u32(&bytes, flags);
    bytes_put_u32(&bytes, 2);
    buffer_append(&bytes, STR("hi"));
    return sealed(&bytes);
}

Test(bundle, a_newer_one_is_told_apart_and_optional_sections_are_skipped)
{
    cr_expect(try_bundle(with_unknown_section(0), NULL) == MUSTER_OK);
    cr_expect(try_bundle(with_unknown_section(SECTION_REQUIRED), NULL) == MUSTER_NEWER_BUNDLE);
    Buffer newer = editable(sample_bundle());
    newer.items[BUNDLE_MAGIC.length]++;
    cr_expect(try_bundle(sealed(&newer), NULL) == MUSTER_NEWER_BUNDLE);
}

Test(bundle, the_runtime_library_exports_only_the_api_and_calls_no_io)
{
    const Outcome symbols =
        shell("nm -g '" BUILD_FOLDER "/libmuster-runtime.a' | grep -v -e ' muster_' -e san");
    expect_contains(symbols.out, " U realloc");
    const char *const unwanted[] = {" T ",     " D ",    " B ",    " U fopen", " U fprintf",
                                    " U exit", " U pow", " U sin", " U os_",   " U config_"};
    for (size_t i = 0; i < COUNT_OF(unwanted); i++) expect_lacks(symbols.out, unwanted[i]);
}
