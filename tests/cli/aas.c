// muster aas, with its own command line and with bspc's.
#include "parser/map/aas.h"

#include "parser/map/bsp.h"
#include "parser/map/lumps.h"
#include "tests/support/map_files.h"

SUITE(aas);

#define SPAWN_AT(place) "{\n\"classname\" \"info_player_start\"\n\"origin\" \"" place "\"\n}\n"

static Str compiled(const char *name)
{
    return read_file(text_of(SOURCE_FOLDER "/tests/data/maps/compiled/%s", name));
}

static Str leaking_bsp(void)
{
    return small_bsp(WORLDSPAWN "}\n" SPAWN_AT("32 0 100"));
}

// A copy in which the first `from` among the entities is `to`.
static Str edited(Str bsp, const char *from, const char *to)
{
    const char *entities = bsp.start + little_u32(bsp.start + 8);
    const char *at = strstr(entities, from);
    cr_assert(at, "%s", from);
    return with_lump(
        bsp, BSP_ENTITIES,
        str_from(text_of("%.*s%s%s", (int)(at - entities), entities, to, at + strlen(from))));
}

static Outcome expect_status(const char *line, int status)
{
    const Outcome outcome = shell(line);
    cr_expect(outcome.status == status, "%s\nstatus %d: %s", line, outcome.status, outcome.err);
    return outcome;
}

static void expect_said(const char *line, int status, const char *words)
{
    expect_contains(expect_status(line, status).err, words);
}

static const char *all_written(void)
{
    return shell("find . -name '*.aas' -o -name '*.tmp' | LC_ALL=C sort | xargs").out;
}

static Aas read_aas(const char *path)
{
    Aas aas;
    cr_assert(!aas_read(test_arena(), read_file(path), &aas), "%s", path);
    return aas;
}

static void expect_made_for(const char *path, Str bsp)
{
    Level level;
    cr_assert(!bsp_read(test_arena(), bsp, STR(""), &level, NULL));
    const Aas aas = read_aas(path);
    cr_expect(aas.version == 5 && aas.bsp_checksum == level.checksum, "%s", path);
}

static void expect_same(const char *path, const char *other)
{
    cr_expect(str_equal(read_file(path), read_file(other)), "%s and %s", path, other);
}

// Where files go

Test(aas, the_file_goes_beside_the_map_and_check_reads_it_as_any_other)
{
    write_bytes("maps/a.v2.bsp", compiled("good_push.bsp"));
    expect_said("muster check maps", 0, "1 warning");
    const Outcome made = expect_status("muster aas maps/a.v2.bsp", 0);
    expect_text(made.out, "");
    cr_expect(str_starts_with(str_from(made.err), STR("Wrote maps/a.v2.aas: ")), "%s", made.err);
    expect_made_for("maps/a.v2.aas", compiled("good_push.bsp"));
    expect_text(expect_status("muster check --notes --strict maps", 0).out, "");
    expect_contains(shell("muster inspect --format json maps/a.v2.bsp").out, "\"predicted\":false");
}

Test(aas, nothing_in_our_file_is_put_down_to_bspc)
{
    write_bytes("a.bsp", compiled("second_doorway.bsp"));
    write_bytes("a.aas", compiled("second_doorway.aas"));
    const char *line =
        "muster check a.bsp; muster inspect a.bsp; muster plot a.bsp -o a.svg; cat a.svg";
    cr_expect(!read_aas("a.aas").is_by_muster);
    expect_contains(shell(line).out, "because bspc adds");
    expect_said("muster aas a.bsp", 0, "because muster adds");
    const char *said = shell(line).out;
    expect_contains(said, "because muster adds");
    expect_contains(said, "muster added 1 in doorways");
    expect_contains(said, "Added by muster");
    expect_lacks(said, "bspc");
}

Test(aas, a_fault_of_bspc_is_not_reported_for_our_file)
{
    write_bytes("a.bsp",
                edited(compiled("good_push.bsp"), "\"target\" \"p1\"", "\"target\" \"P1\""));
    expect_contains(shell("muster check a.bsp").out, "map/target-case");
    expect_text(expect_status("muster aas a.bsp && muster check --strict a.bsp", 0).out, "");
}

Test(aas, the_output_is_a_file_for_a_named_bsp_and_otherwise_a_folder)
{
    write_bytes("a.bsp", compiled("good_push.bsp"));
    write_pk3("p.pk3", {"maps/b.bsp", compiled("good_push.bsp")});
    expect_status("muster aas a.bsp -o plain && muster aas a.bsp -o new/deep/ && "
                  "muster aas p.pk3 -o packed && muster aas a.bsp -o packed && "
                  "muster aas p.pk3 -oone.aas && muster aas a.bsp -o /dev/stdout >piped",
                  0);
    expect_text(all_written(), "./new/deep/a.aas ./one.aas ./packed/a.aas ./packed/b.aas\n");
    expect_same("plain", "one.aas");
    expect_same("piped", "one.aas");
    expect_said("muster aas a.bsp p.pk3 -o two.aas", 2, "there are 2 maps");
    expect_said("muster aas a.bsp -o gone/a.aas", 2, "its folder is not there");
    expect_said("muster aas a.bsp -o p.pk3/maps/a.aas", 2, "never writes into");
    expect_said("muster aas a.bsp -o new.pk3", 2, "another kind of file");
    expect_said("muster aas a.bsp -o ''", 2, "needs the name");
    cr_expect(!file_exists("two.aas") && !file_exists("new.pk3"));
}

Test(aas, a_packed_map_s_file_goes_where_the_game_looks_and_nowhere_else)
{
    const Str bsp = compiled("good_portal.bsp");
    const Str pak = write_pk3("game/p.pk3", {"MAPS/a.bsp", bsp}, {"maps/a.aas", STR("damaged")},
                              {"maps/a.map", STR("{")}, {"maps/ctf/b.bsp", bsp},
                              {"maps/../../../c.bsp", bsp}, {"d.bsp", bsp});
    expect_status("muster aas game/p.pk3/maps/a.bsp", 0);
    expect_text(all_written(), "./game/maps/a.aas\n");
    expect_said("muster aas game/p.pk3", 0, "Wrote the .aas of 4 of 4 maps.");
    expect_text(all_written(),
                "./game/maps/a.aas ./game/maps/c.aas ./game/maps/ctf/b.aas ./game/maps/d.aas\n");
    cr_expect(str_equal(read_file("game/p.pk3"), pak));
}

Test(aas, only_the_version_that_the_game_loads_gets_a_loose_file)
{
    const Str old = compiled("good_portal.bsp");
    const Str new = compiled("good_push.bsp");
    write_pk3("game/p1.pk3", {"maps/a.bsp", old}, {"maps/b.bsp", old}, {"maps/c.bsp", old});
    write_pk3("game/p2.pk3", {"maps/a.bsp", new});
    write_bytes("game/maps/b.bsp", new);
    const char *said = expect_status("muster aas game/p1.pk3", 2).err;
    expect_contains(said, "the game loads 'game/p2.pk3/maps/a.bsp' in its place");
    expect_contains(said, "the game loads 'game/maps/b.bsp' in its place");
    expect_text(all_written(), "./game/maps/c.aas\n");

    expect_status("muster aas game && muster check game --select map/stale-aas,map/no-aas --strict"
                  " && muster aas game/p1.pk3 -o out",
                  0);
    expect_made_for("game/maps/a.aas", new);
    expect_made_for("game/maps/b.aas", new);
    expect_made_for("out/a.aas", old);
}

Test(aas, two_maps_never_share_one_file)
{
    write_bytes("new/a.bsp", compiled("good_push.bsp"));
    write_bytes("old/a.bsp", compiled("good_portal.bsp"));
    expect_said("muster aas new old -o out", 2, "'out/a.aas' is taken by 'new/a.bsp'");
    expect_made_for("out/a.aas", compiled("good_push.bsp"));
    expect_said("muster aas new new/a.bsp ./new/a.bsp", 0, "new/a.aas: ");
}

Test(aas, a_file_of_another_kind_is_never_replaced)
{
    write_bytes("a.bsp", compiled("good_push.bsp"));
    write_bytes("b.bsp", compiled("good_push.bsp"));
    write_file("a.aas", "notes");
    expect_said("muster aas .", 2, "'a.aas' is not overwritten, because it is not an .aas");
    expect_text(read_file("a.aas").start, "notes");
    expect_made_for("b.aas", compiled("good_push.bsp"));
    expect_status("muster aas a.bsp -o b.bsp", 2);
    cr_expect(str_equal(read_file("b.bsp"), compiled("good_push.bsp")));
}

// Findings and refusals

Test(aas, findings_are_facts_and_do_not_stop_it_and_other_files_do_not_matter)
{
    write_bytes("a.bsp", compiled("teleporter_across.bsp"));
    write_bytes("a.aas", compiled("good_push.aas"));
    write_file("a.map", "{ not a map");
    write_file("config.cpp", "class {");
    const char *said = expect_status("muster aas .", 0).err;
    expect_contains(said, "error[map/portal-dropped]");
    const char *const absent[] = {"predicted", "uncertain", "stale", "syntax", "config", "bspc"};
    for (size_t i = 0; i < COUNT_OF(absent); i++) expect_lacks(said, absent[i]);
    expect_made_for("a.aas", compiled("teleporter_across.bsp"));
    expect_contains(shell("muster check a.bsp").out, "error[map/portal-dropped]");
    expect_lacks(expect_status("muster aas a.bsp --ignore map/portal-dropped", 0).err, "dropped");
}

Test(aas, what_troubles_only_bspc_is_not_reported)
{
    write_bytes("a.bsp",
                edited(compiled("good_push.bsp"), "\"target\" \"p1\"", "\"target\" \"P1\""));
    expect_contains(shell("muster check a.bsp").out, "map/target-case");
    expect_lacks(expect_status("muster aas a.bsp", 0).err, "map/target-case");
}

static void expect_refused(Str bsp, const char *options, const char *words)
{
    write_bytes("a.bsp", bsp);
    write_bytes("a.aas", compiled("good_push.aas"));
    const char *said = expect_status(text_of("muster aas a.bsp %s", options), 1).err;
    expect_contains(said, words);
    expect_contains(said, "no .aas was written for 'a.bsp'");
    cr_expect(str_equal(read_file("a.aas"), compiled("good_push.aas")), "%s", words);
    expect_status(text_of("muster aas a.bsp %s -o out/", options), 1);
    cr_expect(!file_exists("out"));
}

Test(aas, a_bad_map_is_named_and_its_older_file_stays)
{
    const Str good = compiled("good_portal.bsp");
    expect_refused(leaking_bsp(), "", "info_player_start (entity 1, at 32 0 100) is open");
    expect_refused(leaking_bsp(), "--ignore map", "the map leaks");
    expect_refused(with_bytes(good, 4, STR("\x26")), "", "Quake 2");
    expect_refused(with_bytes(good, 0, STR("RBSP")), "", "Jedi Knight");
    expect_refused((Str){good.start, good.length / 2}, "", "input/damaged");
    expect_refused(STR(""), "", "it is empty");
    expect_refused(small_bsp(WORLDSPAWN "}\n"), "", "encloses no space");
}

Test(aas, only_a_bsp_will_do)
{
    write_file("a.map", read_file(SOURCE_FOLDER "/examples/halls.map").start);
    write_file("a.cpp", "class A {};");
    write_pk3("p.pk3", {"maps/b.map", read_file("a.map")});
    expect_said("muster aas a.map", 2, "there is no .bsp for 'a.map'");
    expect_said("muster aas .", 2, "there is no .bsp here");
    expect_said("muster aas p.pk3", 2, "there is no .bsp here");
    expect_said("muster aas a.cpp", 2, "neither a .bsp nor a .pk3");
    expect_said("muster aas gone", 2, "cannot read 'gone': No such file");
    expect_text(expect_status("muster aas gone/a.bsp", 2).err,
                "muster: cannot read 'gone/a.bsp': No such file or directory\n");
    expect_said("muster aas - <a.map", 2, "standard input");
    expect_text(all_written(), "\n");
}

Test(aas, a_bad_map_sets_the_status_and_does_not_stop_the_others)
{
    write_bytes("maps/a.bsp", leaking_bsp());
    write_file("maps/b.bsp", "junk");
    write_bytes("maps/c.bsp", compiled("gap_wide.bsp"));
    const Outcome outcome = expect_status("muster aas maps --format json", 1);
    expect_text(all_written(), "./maps/c.aas\n");
    expect_contains(outcome.err, "Wrote the .aas of 1 of 3 maps.");
    expect_contains(outcome.out,
                    "{\"maps\":[{\"name\":\"a\",\"bsp\":\"maps/a.bsp\",\"aas\":\"maps/a.aas\","
                    "\"written\":false,\"message\":\"no .aas was written for 'maps/a.bsp', because "
                    "the map leaks into the void\"}");
    const Aas aas = read_aas("maps/c.aas");
    expect_contains(outcome.out,
                    text_of("\"written\":true,\"bytes\":%zu,\"areas\":%u,\"reachabilities\":%u,",
                            read_file("maps/c.aas").length, aas.area_count - 1,
                            aas.reachability_count - 1));
    expect_contains(outcome.out, "\"rule\":\"map/leak\"");

    expect_status("muster aas gone.bsp maps/c.bsp -o out", 2);
    expect_same("out/c.aas", "maps/c.aas");
    write_file("maps/p.pk3", "PK\3\4");
    expect_said("muster aas maps/p.pk3 maps/c.bsp", 1, "Wrote maps/c.aas");
}

Test(aas, the_files_and_the_messages_are_the_same_on_any_number_of_threads)
{
    const char *line = "muster aas '" SOURCE_FOLDER "/tests/data/maps/compiled' -o out";
    const char *alone = expect_status(text_of("%s --threads 1 && mv out one", line), 0).err;
    expect_text(expect_status(text_of("%s --threads 7", line), 0).err, alone);
    expect_status("diff -r one out", 0);
    write_bytes("a.bsp", compiled("junction.bsp"));
    expect_status("muster aas a.bsp --threads 5", 0);
    expect_same("a.aas", "one/junction.aas");
}

// A simplified twin

Test(aas, a_twin_gives_the_shapes_and_the_map_the_checksum)
{
    write_bytes("a.bsp", compiled("item_in_solid.bsp"));
    write_bytes("twin.bsp", compiled("good_portal.bsp"));
    expect_status("muster aas twin.bsp && muster aas a.bsp -o own.aas", 0);
    // The game has the real pillar, whatever bots believe.
    expect_said("muster aas a.bsp --geometry twin.bsp", 0, "map/item-in-solid");
    expect_made_for("a.aas", compiled("item_in_solid.bsp"));
    cr_expect(read_aas("a.aas").area_count == read_aas("twin.aas").area_count);
    cr_expect(read_aas("a.aas").area_count < read_aas("own.aas").area_count);

    write_pk3("p.pk3", {"maps/twin.bsp", compiled("good_portal.bsp")});
    expect_status("muster aas a.bsp --geometry p.pk3/maps/twin.bsp -o packed.aas", 0);
    expect_same("packed.aas", "a.aas");
}

Test(aas, the_map_s_point_entities_count_and_not_the_twin_s)
{
    const Str bsp = compiled("good_push.bsp");
    write_bytes("a.bsp", bsp);
    write_bytes("twin.bsp", edited(edited(bsp, "\"targetname\"", "\"name\""), "}\n",
                                   "}\n" SPAWN_AT("9000 0 0")));
    expect_status("muster aas twin.bsp", 1);
    expect_status("muster aas a.bsp -o own.aas && muster aas a.bsp --geometry twin", 0);
    expect_same("a.aas", "own.aas");
}

Test(aas, a_func_static_may_be_simplified)
{
    enum { BRUSH_COUNT_OF_MODEL_1 = 19 };
    const Str bsp = compiled("gametype_func_static.bsp");
    write_bytes("a.bsp", bsp);
    write_bytes("twin.bsp", with_word(bsp, BSP_MODELS, BRUSH_COUNT_OF_MODEL_1, 0));
    expect_status("muster aas a.bsp -o own.aas && muster aas a.bsp --geometry twin.bsp", 0);
    cr_expect(read_aas("a.aas").area_count < read_aas("own.aas").area_count);
}

static void expect_no_twin(Str bsp, Str twin, const char *words)
{
    write_bytes("twin.bsp", twin);
    expect_refused(bsp, "--geometry twin.bsp", words);
}

Test(aas, a_twin_that_does_not_match_is_refused_with_the_difference)
{
    const Str plain = compiled("good_portal.bsp");
    const Str pad = compiled("good_push.bsp");
    const Str wall = compiled("gametype_func_static.bsp");
    const char *moved = "\"origin\" \"0 8 0\"\n\"model\"";
    expect_no_twin(pad, plain, "model *1 is a trigger_push at ");
    expect_no_twin(plain, pad, "model *1 is missing in the map, and a trigger_push at ");
    expect_no_twin(pad, compiled("good_teleporter.bsp"), "in the map, and a trigger_teleport at ");
    expect_no_twin(pad, edited(pad, "\"model\"", moved), "model *1, a trigger_push, reaches from ");
    expect_no_twin(wall, edited(wall, "\"model\"", moved),
                   "has the origin 0 0 0 in the map, and 0 8 0 in the twin");
    expect_no_twin(edited(plain, "}\n", "}\n" SPAWN_AT("256 128 24")),
                   compiled("item_in_solid.bsp"),
                   "info_player_start at 256 128 24 is inside a brush of the twin");
    expect_no_twin(plain, with_word(plain, BSP_MODELS, 9, 3), "the twin leaks");
    expect_no_twin(plain, STR("junk"), "the twin cannot be read");
    expect_said("muster aas a.bsp --geometry gone.bsp", 2, "cannot read 'gone.bsp'");
    expect_said("muster aas . --geometry twin.bsp", 2, "--geometry is for one");
}

// bspc's command line

Test(aas, bspc_s_command_lines_give_the_same_file)
{
    write_bytes("maps/a.bsp", compiled("good_push.bsp"));
    write_file("src/a.map", "");
    expect_status("muster aas maps/a.bsp -o own.aas && muster aas maps/a.bsp --grapple -o hook.aas "
                  "&& ln -s \"$(command -v muster)\" bspc && ln -s bspc MBSPC.x86_64",
                  0);
    const char *const lines[] = {
        "muster -bsp2aas maps/a.bsp",
        "muster aas -bsp2aas maps/a.bsp -optimize",
        "muster -ForceSidesVisible -OPTIMIZE -threads 4 -BSP2AAS maps/a.bsp",
        "muster -bsp2aas -forcesidesvisible maps/a.bsp",
        "muster --format json -bsp2aas maps/a.map -output ''",
        "muster -bsp2aas maps/a.reg -nocsg -noverbose -breadthfirst -freetree -nobrushmerge",
        "muster -bsp2aas src/a.map -noliquids",
        "muster -bsp2aas maps/a",
        "muster -bsp2aas 'm*/?.BSP'",
        "muster -reach maps/a.bsp",
        "./bspc -bsp2aas maps/a.bsp",
        "./MBSPC.x86_64 maps/a.bsp",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        expect_status(text_of("%s && cmp maps/a.aas own.aas && rm maps/a.aas", lines[i]), 0);
    expect_status("./bspc -grapplereach -bsp2aas maps/a.bsp -output new.aas", 0);
    expect_same("new.aas/a.aas", "hook.aas");
}

Test(aas, wildcards_reach_into_archives)
{
    const Str bsp = compiled("good_portal.bsp");
    write_pk3("p1.pk3", {"maps/dm1.bsp", bsp}, {"maps/ctf1.bsp", bsp}, {"maps/dm/a.bsp", bsp});
    write_pk3("p2.pk3", {"maps/DM2.bsp", bsp});
    write_pk3("p3.pk3", {"textures/a.tga", STR("a")});
    expect_status("muster -bsp2aas 'p?.pk3/maps/dm*.bsp'", 0);
    expect_text(all_written(), "./maps/DM2.aas ./maps/dm1.aas\n");
    expect_said("muster -bsp2aas 'p1.pk3/maps/z*.bsp'", 2, "there is no .bsp here");
}

Test(aas, each_other_switch_of_bspc_s_has_an_answer)
{
    write_bytes("a.bsp", compiled("good_portal.bsp"));
    expect_said("muster -aasinfo a.aas", 2, "muster inspect");
    expect_said("muster -aasall .", 2, "muster aas FOLDER");
    expect_said("muster -aasopt a.aas", 2, "can be left out");
    expect_said("muster -cluster a.bsp", 2, "can be left out");
    expect_said("muster -bsp2map a.bsp", 2, "keep bspc for that");
    expect_said("muster -bsp2aas a.bsp -cfg big.c", 2, "only those of Quake 3");
    expect_said("muster -bsp2aas a.bsp -capsule", 2, "only Quake 3's box");
    expect_said("muster -bsp2aas a.bsp -optimise", 2, "did you mean '-optimize'?");
    expect_said("muster aas a.bsp -geometry b.bsp", 2, "did you mean '--geometry'?");
    expect_said("muster -bsp2aas a.bsp -output -optimize", 2, "'-output' needs a value");
    expect_said("muster -bsp2aas a.bsp -threads many", 2, "whole number");
    expect_said("muster -bsp2aas", 2, "too few");
    expect_text(shell("ls").out, "a.bsp\n");
}
