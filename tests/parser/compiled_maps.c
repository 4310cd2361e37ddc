// .bsp and .aas files.
#include "parser/map/aas.h"
#include "parser/map/bsp.h"
#include "parser/map/lumps.h"
#include "tests/support/map_files.h"

SUITE(compiled_maps);

#define NOT_A_NUMBER 0x7FC00000U

static const char *bsp_fault(Str bytes)
{
    Level level;
    const char *fault = bsp_read(test_arena(), bytes, STR(""), &level, NULL);
    return fault ? fault : "";
}

static const char *aas_fault(Str bytes)
{
    Aas aas;
    const char *fault = aas_read(test_arena(), bytes, &aas);
    return fault ? fault : "";
}

Test(compiled_maps, a_bsp_gives_entities_their_brushes_and_patches)
{
    Level level;
    cr_assert(!bsp_read(test_arena(),
                        small_bsp(WORLDSPAWN "}\n{ \"model\" \"*1\" }\n{ \"model\" \"*2\" }\n"
                                             "{ \"model\" \"a.md3\" }"),
                        STR(""), &level, NULL));
    cr_assert(level.entity_count == 4 && level.brush_count == 2 && level.patch_count == 1);
    cr_expect(level.entities[1].first_brush == 1 && level.entities[1].brush_count == 1);
    cr_expect(level.entities[2].has_bad_model && !level.entities[3].has_bad_model);
    const Brush *pool = &level.brushes[1];
    cr_expect(pool->entity == 1 && pool->contents == CONTENTS_WATER && pool->side_count == 6);
    cr_expect(str_is(pool->sides[3].shader, "pool/blue") && pool->sides[3].plane.normal.y == 1);
    cr_expect(level.patches[0].entity == 0 && level.patches[0].points[5].x == 2);
}

Test(compiled_maps, the_checksum_is_the_one_that_bspc_records)
{
    Level level;
    Aas aas;
    const char *stem = SOURCE_FOLDER "/tests/data/maps/compiled/good_portal";
    cr_assert(!bsp_read(test_arena(), read_file(text_of("%s.bsp", stem)), STR(""), &level, NULL));
    cr_assert(!aas_read(test_arena(), read_file(text_of("%s.aas", stem)), &aas));
    cr_expect(level.checksum == aas.bsp_checksum && !aas.is_optimised);
}

Test(compiled_maps, a_damaged_bsp_is_refused_with_the_cause)
{
    const Str good = small_bsp(WORLDSPAWN "}");
    expect_text(bsp_fault(with_bytes(good, 4, STR("\x2F"))), "");
    expect_contains(bsp_fault(with_bytes(good, 4, STR("\x26"))), "Quake 2 (IBSP 38)");
    expect_contains(bsp_fault(with_bytes(good, 4, STR("\x63"))), "IBSP 99");
    expect_contains(bsp_fault(with_bytes(good, 0, STR("VBSP"))), "the Source engine");
    expect_contains(bsp_fault((Str){good.start, good.length - 1}), "cut short: its surface lump");
    expect_contains(bsp_fault(with_word(good, BSP_NODES, 1, 0)), "node 0 leads to node 0 again");
    expect_text(bsp_fault(with_word(good, BSP_SIDES, 2, 6)),
                "brush side 1 refers to plane 6, and that lump has 6");
    expect_text(bsp_fault(with_word(good, BSP_BRUSHES, 3, 7)),
                "brush 1 takes 6 from brush side 7 on, and that lump has 12");
    expect_contains(bsp_fault(with_word(good, BSP_BRUSHES, 1, 12)), "take more than");
    expect_contains(bsp_fault(with_word(good, BSP_PLANES, 3, NOT_A_NUMBER)), "not finite");
    expect_contains(bsp_fault(with_word(good, BSP_SURFACES, 24, 5)), "5 by 3 points, and has 9");
    expect_contains(bsp_fault(small_bsp(WORLDSPAWN "}\n{ \"a\" }")), "entity 1");
    expect_contains(bsp_fault(small_bsp("")), "no entities");
}

Test(compiled_maps, both_versions_of_aas_read_alike)
{
    for (uint32_t version = 4; version <= 5; version++) {
        Aas aas;
        cr_assert(!aas_read(test_arena(), small_aas(version, 0xC0FFEE), &aas));
        cr_assert(aas.area_count == 3 && aas.reachability_count == 3 && aas.portal_count == 1);
        cr_expect(aas.version == version && aas.bsp_checksum == 0xC0FFEE && aas.is_optimised);
        cr_expect(aas.areas[2].centre.x == -32 && aas.areas[2].index_in_cluster == 1);
        const AasReachability *back = &aas.reachabilities[aas.areas[2].first_reachability];
        cr_expect(back->to == 1 && back->type == TRAVEL_WALK && back->time == 14);
        cr_expect(back->not_teams == 2 && aas.nodes[1].children[1] == -2);
    }
}

Test(compiled_maps, a_damaged_aas_is_refused_with_the_cause)
{
    const Str good = small_aas(4, 0);
    expect_contains(aas_fault(small_aas(3, 0)), "version 3");
    expect_contains(aas_fault((Str){good.start, good.length - 1}), "cut short: its cluster lump");
    expect_contains(aas_fault(with_word(good, AAS_NODES, 4, 1)), "node 1 leads to node 1 again");
    expect_contains(aas_fault(with_word(good, AAS_NODES, 4, 1U << 31)), "area 2147483648");
    expect_contains(aas_fault(with_word(good, AAS_LINKS, 11, 3)),
                    "reachability 1 refers to area 3");
    expect_contains(aas_fault(with_word(good, AAS_SETTINGS, 20, 1)), "which is not its own");
    expect_contains(aas_fault(with_word(good, AAS_SETTINGS, 10, 2)), "refers to cluster 2");
    expect_contains(aas_fault(with_word(good, AAS_SETTINGS, 11, 2)), "area 2 of cluster 1");
    expect_contains(aas_fault(with_word(good, AAS_AREAS, 15, NOT_A_NUMBER)), "area 1 has a number");
}

// Copied to a block of its own size, so that the sanitizer sees any read past the end.
static bool is_refused(Str bytes, bool is_bsp)
{
    Arena arena = {.memory = test_arena()->memory};
    char *exact = arena_adopt(&arena, memory_resize(arena.memory, NULL, bytes.length, 1));
    bytes.start = memcpy(exact, bytes.start, bytes.length);
    Level level;
    Aas aas;
    const bool has_fault =
        is_bsp ? bsp_read(&arena, bytes, STR(""), &level, NULL) : aas_read(&arena, bytes, &aas);
    arena_free(&arena);
    return has_fault;
}

Test(compiled_maps, any_cut_is_refused_and_any_word_may_be_wrong)
{
    const Str wrong[] = {STR("\xFF\xFF\xFF\xFF"), STR("\xFF\xFF\xFF\x7F"), STR("\0\0\0\x80"),
                         STR("\0\0\0\0"), STR("\3\0\0\0")};
    for (int is_bsp = 0; is_bsp < 2; is_bsp++) {
        const Str good = is_bsp ? small_bsp(WORLDSPAWN "}\n\n\n") : small_aas(4, 0);
        size_t refused = 0;
        for (size_t at = 1; at < good.length; at++) {
            cr_assert(is_refused((Str){good.start, at}, is_bsp), "cut at %zu", at);
            for (size_t i = 0; at + 4 <= good.length && i < COUNT_OF(wrong); i++)
                refused += is_refused(with_bytes(good, at, wrong[i]), is_bsp);
        }
        cr_expect(refused > good.length);
    }
}
