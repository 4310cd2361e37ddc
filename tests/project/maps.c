// Finding, pairing and reading the files of Quake 3 maps.
#include <muster/muster.h>

#include "project/project.h"
#include "tests/support/budget.h"
#include "tests/support/configs.h"
#include "tests/support/map_files.h"

SUITE(map_files);

#define READING_RULES "input,map/syntax,map/shader-syntax,map/no-shaders"
#define READING .overrides.selected = STRINGS(READING_RULES)
#define POINTER "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"
#define POOL_IS(parm) "textures/pool/blue\n{\nsurfaceparm " parm "\n}\n"

static Str bsp(void)
{
    return small_bsp(WORLDSPAWN "}");
}

static Str aas(void)
{
    return small_aas(5, 0);
}

static const char *pool_map(void)
{
    return text_of(WORLDSPAWN "%s}\n", cube_text("pool/blue", "pool/blue"));
}

// The files of each map, with "+" within a map and " " between maps.
static const char *maps_in(const char *path)
{
    Project *project = open_project(path, STAGE_READ);
    const char *text = "";
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        const MapParts *parts = unit->type == UNIT_MAP ? unit->map.parts : NULL;
        const char *separator = *text ? " " : "";
        for (size_t kind = 0; parts && kind < COUNT_OF(parts->files); kind++) {
            if (!parts->files[kind]) continue;
            text = text_of("%s%s%s", text, separator, parts->files[kind]->path);
            separator = "+";
        }
    }
    project_free(project);
    return text;
}

Test(map_files, the_files_of_a_name_are_paired_and_the_nearest_wins)
{
    write_bytes("maps/a.bsp", bsp());
    write_bytes("maps/A.AAS", aas());
    write_file("src/a.map", pool_map());
    write_file("src/old/a.map", pool_map());
    write_bytes("other/maps/a.bsp", bsp());
    write_bytes("other/maps/a.aas", aas());
    write_bytes("maps/b.aas", aas());
    expect_cases(maps_in,
                 {".", "maps/a.bsp+maps/A.AAS+src/a.map other/maps/a.bsp+other/maps/a.aas "
                       "src/old/a.map maps/b.aas"},
                 {"maps/a.bsp", "maps/a.bsp+maps/A.AAS"}, {"maps/A.AAS", "maps/a.bsp+maps/A.AAS"},
                 {"src/old/a.map", "maps/a.bsp+maps/A.AAS+src/old/a.map"},
                 {"maps/b.aas", "maps/b.aas"});
    expect_contains(shell("muster check src/a.map maps/a.bsp ./maps").err, "Checked 4 files");
}

Test(map_files, magic_bytes_outrank_the_extension)
{
    write_bytes("a.bak", bsp());
    write_bytes("b.map", aas());
    write_file("c.txt", pool_map());
    write_pk3("d.zip", {"maps/d.bsp", bsp()});
    expect_cases(maps_in, {"a.bak", "a.bak"}, {"b.map", "b.map"}, {"c.txt", "c.txt"},
                 {"d.zip", "d.zip/maps/d.bsp"});
    expect_text(checked(as_rules, .paths = STRINGS("a.bak", "b.map", "d.zip"), READING), "");
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("-"), .input_name = "<stdin>",
                        .input = read_file("c.txt"), READING),
                "map/no-shaders@<stdin>:4");
}

Test(map_files, other_programs_files_and_autosaves_are_passed_over)
{
    write_bytes("mission/areaflags.map", STR("\0\x10\0\0{\0"));
    write_file("build/a.map", "Memory Configuration\n");
    write_file("web/a.js.map", "{\"version\":3}");
    write_file("Scripts/a.shader", "Shader \"A\" { Pass {\n");
    write_file("godot/scripts/a.shader", "shader_type spatial;\n");
    write_file("lfs/areaflags.map", POINTER);
    write_file("maps/a.autosave.map", WORLDSPAWN);
    write_file("maps/autosave/a.1.map", WORLDSPAWN);
    const Outcome outcome = shell("muster check");
    cr_expect(outcome.status == 2);
    expect_contains(outcome.err, "nothing to check");
    expect_text(reported("mission/areaflags.map"), "map/syntax@mission/areaflags.map");
}

Test(map_files, the_later_archive_wins_and_a_loose_file_over_all)
{
    write_pk3("pak1.pk3", {"maps/a.bsp", bsp()}, {"maps/b.bsp", bsp()});
    write_pk3("pak2.pk3", {"maps/a.aas", aas()}, {"maps/b.aas", aas()});
    write_pk3("Pak3.pk3", {"MAPS/a.bsp", bsp()}, {"maps/a.aas", aas()}, {"maps/._a.bsp", aas()});
    write_bytes("maps/b.aas", aas());
    expect_cases(
        maps_in, {".", "Pak3.pk3/MAPS/a.bsp+Pak3.pk3/maps/a.aas pak1.pk3/maps/b.bsp+maps/b.aas"},
        {"pak1.pk3", "pak1.pk3/maps/a.bsp+pak2.pk3/maps/a.aas pak1.pk3/maps/b.bsp+maps/b.aas"},
        {"Pak3.pk3/maps/a.bsp", "Pak3.pk3/MAPS/a.bsp+Pak3.pk3/maps/a.aas"});
    expect_contains(shell("muster check pak1.pk3/maps/c.bsp").err, "the archive has no");
}

Test(map_files, damage_is_named_and_the_rest_is_still_checked)
{
    const Str pak = write_pk3("a.pk3", {"maps/a.bsp", bsp()}, {"maps/b.bsp", bsp()},
                              {"maps/c.map", STR(WORLDSPAWN)});
    const size_t second = (size_t)(str_find(str_skip(pak, pak.length - 200), STR("maps/b.bsp")) -
                                   pak.start); // in the directory, after the sizes
    write_bytes("a.pk3",
                with_bytes(with_bytes(pak, 100, STR("????")), second - 22, STR("\0\0\0\x70")));
    write_bytes("cut.pk3", (Str){pak.start, pak.length / 2});
    write_bytes("maps/d.bsp", with_bytes(bsp(), 4, STR("\x26")));
    write_bytes("maps/e.bsp", bsp());
    write_file("maps/e.aas", "");
    const Outcome outcome = shell("muster check --format json --select " READING_RULES);
    cr_expect(outcome.status == 1);
    const char *const expected[] = {
        "\"maps/a.bsp\"", "this member cannot be unpacked",       "larger than the limit of 1 GiB",
        "\"maps/c.map\"", "this entity has no closing",           "this .pk3 cannot be read",
        "Quake 2",        "this .aas cannot be read: it is empty"};
    for (size_t i = 0; i < COUNT_OF(expected); i++) expect_contains(outcome.out, expected[i]);
}

// In hexadecimal, with "?" for a guess.
static const char *pool_contents(const char *path)
{
    Project *project = open_project(path, STAGE_READ);
    const Level *level = project->map->files.source;
    const char *text =
        text_of("%x%s", level->brushes[0].contents, level->guesses_contents ? "?" : "");
    project_free(project);
    return text;
}

Test(map_files, shaders_come_from_the_user_then_the_tree_then_the_bsp)
{
    const char *path = write_file("game/maps/a.map", pool_map());
    expect_text(pool_contents(path), "1?");
    expect_contains(shell("muster check game").err, "Not checked: which brushes are water");
    write_bytes("game/maps/a.bsp", bsp());
    expect_text(pool_contents(path), "20");
    write_pk3("game/pak0.pk3", {"scripts/a.shader", STR(POOL_IS("nodrop"))});
    write_pk3("game/pak1.pk3", {"scripts/a.shader", STR(POOL_IS("slime"))});
    expect_text(pool_contents(path), "10");
    write_file("game/scripts/z.shader", POOL_IS("fog"));
    expect_text(pool_contents(path), "40");
    write_file("base/scripts/a.shader", POOL_IS("lava"));
    write_file("muster.conf", "shaders = [\"base\"];");
    expect_text(pool_contents(path), "8");
}

Test(map_files, packages_sort_in_upper_case_and_replace_whole_files)
{
    const char *path = write_file("maps/a.map", pool_map());
    write_pk3("ownbeta.pk3", {"scripts/a.shader", STR(POOL_IS("fog"))}, {"maps/b.bsp", bsp()});
    write_pk3("own_v2.pk3", {"scripts/b.shader", STR(POOL_IS("slime"))}, {"maps/b.bsp", bsp()});
    expect_text(pool_contents(path), "10");
    expect_text(maps_in("."), "maps/a.map own_v2.pk3/maps/b.bsp");
    write_file("p.pk3dir/scripts/B.shader", "textures/other { }");
    write_bytes("p.pk3dir/maps/b.bsp", bsp());
    expect_text(pool_contents(path), "40");
    expect_text(pool_contents(write_file("p.pk3dir/maps/c.map", pool_map())), "40");
    expect_text(maps_in("."), "maps/a.map p.pk3dir/maps/b.bsp p.pk3dir/maps/c.map");
    write_pk3("q.pk3", {"scripts/a.shader", STR("")}, {"maps/b.aas", aas()});
    expect_text(pool_contents(path), "1");
    expect_text(maps_in("q.pk3"), "p.pk3dir/maps/b.bsp+q.pk3/maps/b.aas");
}

Test(map_files, shader_lists_choose_the_files_and_their_order)
{
    const char *path = write_file("maps/a.map", pool_map());
    write_file("scripts/a.shader", POOL_IS("water"));
    write_file("scripts/b.shader", POOL_IS("slime"));
    write_pk3("pak0.pk3", {"scripts/shaderlist.txt", STR("none")});
    expect_text(pool_contents(path), "20");
    write_pk3("pak0.pk3", {"scripts/shaderlist.txt", STR("c")},
              {"scripts/c.shader", STR(POOL_IS("fog"))});
    expect_text(pool_contents(path), "40");
    write_file("scripts/shaderlist.txt", "// a\r\nb\r\na\r\n");
    expect_text(pool_contents(path), "10");
    write_file("scripts/shaderlist.txt", "");
    expect_text(pool_contents(path), "40");
    shell("rm pak0.pk3");
    expect_text(pool_contents(path), "1");
}

// Only the method's number changes, in the member's header and in the directory.
static void write_as_bzip2(const char *member)
{
    const Str pak = write_pk3("a.pk3", {member, STR(WORLDSPAWN "}")});
    const size_t entry = (size_t)(str_find(pak, STR("PK\1\2")) - pak.start);
    write_bytes("a.pk3", with_bytes(with_bytes(pak, 8, STR("\x0c")), entry + 10, STR("\x0c")));
}

static const char *when_packed_by_bzip2(const char *member)
{
    write_as_bzip2(member);
    return shell("muster check --format gcc a.pk3 | grep -c 'error: .*game cannot read' | tr -d "
                 "'\\n'")
        .out;
}

Test(map_files, the_game_reads_only_stored_and_deflated_members)
{
    expect_cases(when_packed_by_bzip2, {"maps/a.map", "1"}, {"scripts/a.shader", "1"},
                 {"textures/a/b.tga", "1"}, {"readme.txt", "0"});
}

Test(map_files, a_git_lfs_pointer_is_named_whatever_it_stands_for)
{
    const char *const names[] = {"a.bsp", "b.aas", "c.pk3",  "d.map", "e.shader",
                                 "f.asc", "g.xyz", "h.tif",  "i.png", "j.pbo",
                                 "k.bin", "l.cpp", "m.json", "n.mcb", "o.csv"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Outcome outcome = shell(text_of("muster check %s", write_file(names[i], POINTER)));
        cr_expect(outcome.status == 1, "%s", names[i]);
        expect_contains(outcome.out, "is a Git LFS pointer");
        expect_contains(outcome.err, "1 error, 0 warnings");
    }
    write_file("a.scenario", "terrain = { heightmap = \"flat.xyz\"; objects = [\"o.csv\"]; "
                             "models = { houses = \"a\"; }; };");
    write_file("flat.xyz", "0 0 1\n9 0 1\n0 9 1\n9 9 1\n");
    expect_contains(shell("muster check a.scenario").out, "'o.csv': it is a Git LFS pointer");
}

Test(map_files, a_pointer_that_was_only_found_is_a_warning_and_stops_nothing)
{
    shell("cp '" SOURCE_FOLDER "/examples/halls.map' a.map");
    write_file("a.bsp", POINTER);
    write_file("a.aas", POINTER);
    cr_expect(shell("muster plot a.map -o a.svg").status == 0);
    write_file("mod/config.bin", POINTER);
    const Outcome outcome = shell("muster check --select input");
    expect_contains(outcome.err, "0 errors, 3 warnings");
    expect_contains(outcome.out, "is a Git LFS pointer");
}

Test(map_files, with_a_pointer_among_the_shaders_an_undefined_name_is_a_guess)
{
    const char *path = write_file("maps/a.map", pool_map());
    write_file("scripts/a.shader", "textures/other { }");
    expect_text(pool_contents(path), "1");
    write_file("pak0.pk3", POINTER);
    expect_text(pool_contents(path), "1?");
}

Test(map_files, only_shaders_among_the_inputs_are_reported_on)
{
    write_file("maps/a.map", pool_map());
    write_file("scripts/a.shader", POOL_IS("water") "}");
    write_file("b.pk3", "no archive");
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("maps", "scripts"), READING),
                "map/shader-syntax@scripts/a.shader:5");
    expect_text(checked(as_rules, .paths = STRINGS("maps"), READING,
                        .overrides.shaders = STRINGS("scripts/a.shader")),
                "");
    expect_contains(shell("muster check maps --shaders b.pk3").err, "cannot read 'b.pk3'");
    expect_contains(shell("muster check maps --shaders none").err, "there is no 'none'");
}

Test(map_files, compile_takes_one_map_however_it_plays)
{
    write_bytes("maps/a.aas", aas());
    write_bytes("maps/a.bsp", bsp()); // for which that is stale
    write_bytes("maps/b.aas", aas());
    write_file("maps/c.map", WORLDSPAWN);
    cr_expect(shell("muster check maps/a.bsp").status == 1);
    expect_contains(shell("muster compile maps -o out").err, "there are 3 maps");
    expect_contains(shell("muster compile maps --map d -o out").err, "no map of that name");
    expect_contains(shell("ln -s b.aas maps/b.mcb && muster compile maps/b.aas -o maps/b.mcb").err,
                    "not overwritten");
    cr_expect(shell("muster compile maps --map c -o out").status == 1 && !file_exists("out"));
    expect_contains(shell("muster compile maps --map B -o out").err, "Wrote out: the map b,");
}

Test(map_files, a_command_for_configs_is_not_stopped_by_a_map_in_the_folder)
{
    write_file("config.cpp", "class CfgPatches { class A { units[] = {}; }; };\nx = 5;");
    write_file("maps/a.map", WORLDSPAWN);
    expect_text(shell("muster get . x").out, "5\n");
}

Test(map_files, any_allocation_may_fail)
{
    write_pk3("pak0.pk3", {"maps/a.bsp", bsp()}, {"scripts/a.shader", STR(POOL_IS("fog") "}")});
    write_bytes("maps/a.aas", aas());
    write_file("own.pk3dir/scripts/shaderlist.txt", "a b");
    write_file("own.pk3dir/scripts/b.shader", "textures/a { q3map_baseShader textures/b }");
    write_file("src/a.map", pool_map());
    write_file("src/b.shader", POOL_IS("water"));
    for (size_t failing_call = 1;; failing_call++) {
        Budget budget = {.failing_call = failing_call};
        muster_project_options options = muster_project_options_default();
        options.allocator = (muster_allocator){fail_once, &budget};
        options.shaders = (const char *const[]){"src", NULL};
        muster_project *project = NULL;
        const muster_status status = muster_project_open(
            (const char *[]){"pak0.pk3", "src/a.map", NULL}, &options, &project);
        muster_project_free(project);
        const bool has_failed = budget.calls >= failing_call;
        cr_assert(status == (has_failed ? MUSTER_OUT_OF_MEMORY : MUSTER_OK) && !budget.live_blocks,
                  "call %zu: %s, %ld blocks left", failing_call, muster_status_text(status),
                  budget.live_blocks);
        if (!has_failed) break;
    }
}
