// Memory runs out under each command. It must say so, end with status 2, and leave a file either as
// it was or finished.
#include <glob.h>
#include <unistd.h>

#include "base/os/os.h"
#include "tests/hardening/inputs.h"
#include "tests/hardening/sweep.h"
#include "tests/support/calls.h"
#include "tests/support/map_files.h"
#include "tests/support/patrols.h"
#include "tests/support/terrains.h"

SUITE(memory_commands);

typedef struct {
    const char *line;          // with one space between words
    const char *file, *before; // what it writes, or NULL; and the old content
    Buffer *finished;          // the new content, once known
} Call;

static void append_file(Buffer *out, const char *path)
{
    Arena scratch = {.memory = out->memory};
    Str bytes = STR("");
    os_read_file(&scratch, path, &bytes);
    buffer_append(out, bytes);
    arena_free(&scratch);
}

static bool has_temporary(const char *path)
{
    char pattern[256];
    snprintf(pattern, sizeof pattern, "%s?*.tmp", path);
    glob_t found;
    const bool has_match = glob(pattern, 0, NULL, &found) == 0;
    globfree(&found);
    return has_match;
}

static bool run_command_line(const void *context, muster_allocator allocator, Buffer *result)
{
    const Call *call = context;
    if (call->file) {
        unlink(call->file);
        write_file(call->file, call->before);
    }
    const int status = call_main(call->line, allocator);
    append_file(result, PRINTED);
    bool has_said_so = status == 2 && str_find(buffer_text(result), STR("memory ran out\n"));
    buffer_format(result, "status %d\n", status);
    if (!call->file) return !has_said_so;

    const size_t printed = result->count;
    append_file(result, call->file);
    const Str content = str_skip(buffer_text(result), printed);
    if (call->finished->count == 0) buffer_append(call->finished, content);
    has_said_so &= str_equal(content, str_from(call->before)) ||
                   str_equal(content, buffer_text(call->finished));
    if (!has_temporary(call->file)) return !has_said_so;
    buffer_append(result, STR("and a temporary"));
    return true;
}

static void sweep_command(const char *line, int status)
{
    expect_contains(sweep(line, EACH_NEW_PATH, run_command_line, &(Call){.line = line}),
                    text_of("status %d\n", status));
}

static void sweep_writer(const char *line, const char *file, const char *before)
{
    Buffer finished = {.memory = test_arena()->memory};
    sweep(line, EACH_NEW_PATH, run_command_line, &(Call){line, file, before, &finished});
    cr_expect(!str_equal(buffer_text(&finished), str_from(before)), "%s writes nothing", line);
    write_bytes(file, buffer_finish(&finished, test_arena()));
}

// For the reading of an input, which memory_library.c sweeps.
static void pass_over(const char *line)
{
    sweep(line, NO_PATH, run_command_line, &(Call){.line = line});
}

#define FAULTY "#define A(x) x\nclass B: Gone { y = A(\"1\") \n z = 1; z = 2; };\n"

Test(memory_commands, check_in_each_format)
{
    write_file("faulty.cpp", FAULTY);
    lay_out_inputs();
    sweep_command("check --notes faulty.cpp", 1);
    sweep_command("check --format gcc faulty.cpp", 1);
    sweep_command("check --format github faulty.cpp", 1);
    sweep_command("check --format json faulty.cpp", 1);
    sweep_command("check --format sarif faulty.cpp", 1);
    sweep_command("check --diff faulty.cpp", 1);
    sweep_command("check --notes --exclude old --ignore expr -I mod -D A mod server", 0);
    write_file(TYPED, FAULTY);
    sweep_command("check - --stdin-name a.cpp", 1);
    sweep_command("check gone.cpp", 2);
    sweep_command("chek", 2);
    sweep_command("check --help", 0);
    sweep_command("explain expr/syntax", 0);
    sweep_command("explain expr/sintax", 2);
}

Test(memory_commands, files_and_strings_are_followed)
{
    write_files(
        "class CfgPatches { class reed { requiredAddons[] = {\"cba\"}; }; };\n"
        "class CfgFunctions { class r { class c { file = \"reed\\fnc\"; class a {}; }; }; };\n"
        "a[] = {\"reed\\data\\oar.paa\", \"reed\\data\\oars.paa\", \"reed\\oar.paa\",\n"
        "\"rede\\data\\oar.paa\", \"$STR_reed_oars\"};\n//// data/oar.paa\n"
        "//// stringtable.csv\nLanguage,english\nSTR_reed_oar,\"\"\"\"\nSTR_reed_oar,\"\n"
        "//// stringtable.xml\n<P><Key ID='STR_reed_oar'><English>a</English></Key></P>\n"
        "//// m/stringtable.xml\n<P><Key ID='a'></P>\n//// old/stringtable.xml\n<Key ID='b'>\n"
        "//// m/description.ext\nloadScreen = \"a.paa\";");
    sweep_command("check --exclude old .", 0);
}

Test(memory_commands, check_writes_fixes_baselines_and_point_files)
{
    write_file("faulty.cpp", FAULTY);
    lay_out_inputs();
    sweep_writer("check --fix a.cpp", "a.cpp", "class A { x = 1; }\nclass B {};\n");
    sweep_writer("check --fix a.json", "a.json", "\xEF\xBB\xBF{\"Patrols\": [],}");
    sweep_writer(
        "check faulty.cpp --write-baseline known", "known",
        "# muster baseline 1\n# "
        "old\ngone.cpp\tconfig/syntax\t00000000\nfaulty.cpp\taddon/load-order\t00000000\n");
    sweep_command("check faulty.cpp --baseline known", 0);
    pass_over("check maps/hall.map");
    sweep_writer("check maps/hall.map --point-files points", "points/hall.lin", "");
}

Test(memory_commands, configs_are_shown_and_converted)
{
    lay_out_inputs();
    sweep_command("get game.cpp CfgVehicles", 0);
    pass_over("check mod");
    sweep_command("get --trace mod CfgVehicles>>Ferry>>seats", 0);
    sweep_command("get --trace mod CfgVehicles>>Boat", 0);
    sweep_command("get game.cpp CfgVehicle", 1);
    sweep_command("inspect game.cpp", 0);
    sweep_command("inspect --format json boats.bin", 0);
    sweep_command("inspect mod/addons/boats.pbo", 0);
    sweep_command("inspect --format json mod/addons/boats.pbo", 0);
    sweep_writer("convert game.cpp --to json -o a.json", "a.json", "");
    sweep_writer("convert a.json --to bin -o a.bin", "a.bin", "");
    sweep_command("convert a.bin --to text", 0);
    pass_over("check odd/config.cpp");
    sweep_writer("convert odd/config.cpp --to json -o b.json", "b.json", "");
    sweep_writer("convert b.json --to bin -o b.bin", "b.bin", "");
    sweep_command("convert b.bin --to text", 0);
    sweep_command("convert mod/addons/isle/config.cpp --to preprocessed", 0);
}

Test(memory_commands, class_names_and_merged_configs)
{
    write_files("//// sea/config.cpp\n#define Q(x) #x\n"
                "class CfgPatches { class sea_a { requiredAddons[] = {\"sea_mian\"}; }; };\n"
                "class CfgVehicles { class sea_b; class sea_ferry: sea_b { scopeCurator = 2; "
                "crew = \"sea_fery\"; a[] = {[1; 2]}; b = QUOTE(1); }; };\n"
                "class CfgSkeletons { class A { skeletonBones[] = {\"a\", \"b\"}; }; };\n"
                "class AmbientA3 { class R { class Species { class Rabit_F { maxCircleCount = "
                "\"meadow\"; }; }; }; };\n//// sea/CfgAmmo.hpp\nclass CfgAmmo {};\n"
                "//// sea/main/config.cpp\nclass CfgPatches { class sea_main {}; }; enum { E };\n"
                "class CfgVehicles { class Boat {}; class sea_b: Boat {}; };");
    sweep_command("check sea", 0);
    sweep_command("convert sea --to text", 0);
    sweep_command("inspect sea/config.cpp", 0);
    sweep_command("inspect --format json sea/config.cpp", 0);
}

Test(memory_commands, expressions_limits_and_formations)
{
    lay_out_inputs();
    sweep_command("eval 2*x x=4", 0);
    sweep_command("eval x*y x=0:2:1 y=1:2:1", 0);
    sweep_command("eval --range 1-sea", 0);
    sweep_command("eval --disassemble (x+1)*y*2-abs(x)", 0);
    sweep_command("eval 1+", 1);
    sweep_command("limits server", 0);
    sweep_writer("plot server -o server.svg", "server.svg", "");
    sweep_writer("plot server --pixels 32 -o server.png", "server.png", "");
    sweep_command("limits server --players 7", 0);
    sweep_command("limits server --format json", 0);
    sweep_command("inspect server/mpmissions/isle/expansion/settings/AIPatrolSettings.json", 0);
    sweep_command("formation West/Pair isle/config.cpp --count 3", 0);
    sweep_command("formation line --members 0,0;5,1 --format json spacing=3", 0);
    sweep_writer("plot --formation wedge --members 0,0;5,1 -o a.svg", "a.svg", "");
}

Test(memory_commands, logs_are_summed_up)
{
    cr_assert(shell("cp -R '" SOURCE_FOLDER "/examples/server' .").status == 0);
    write_file("old.log", "a\n12:00:00.000 [AI Patrol] Spawning 1 East bots at <1, 2, 3>\n12:");
    pass_over("limits server");
    sweep_command("logs server old.log", 0);
    sweep_command("logs server old.log --format json", 0);
    write_file(TYPED, "12:00:00.000 [AI Patrol 1] A category patrol count: 1\n");
    sweep_command("logs server/profiles -", 0);
}

Test(memory_commands, caps_are_advised_and_versions_compared)
{
    lay_out_inputs();
    const char *before = patrol_settings("", NULL, "'Name': 'a';;'LootingBehaviour': 'FOOD|ALL'");
    write_file("old.json", before);
    pass_over("limits old.json");
    sweep_writer("advise a.json --soldiers 0:6,9:3 --apply", "a.json", before);
    sweep_command("advise old.json --soldiers 1 --format json", 1);
    write_file("new.json", patrol_settings("'RespawnTime': 1", "", "'LootingBehaviour': 'FOOD'"));
    sweep_command("diff old.json new.json", 0);
    write_file("old.cpp", "enum { K }; class A { x[] = {1}; }; class B: A {}; class C: A {};");
    write_file("new.cpp", "class A { x[] += {2}; }; class B: A {}; class C: B { y = 1; };");
    sweep_command("diff old.cpp new.cpp --format json", 0);
    write_file("one.json", "{\"a\": [{\"Name\": \"b\"}, {}], \"Admins\": [1]}");
    write_file("two.json", "{\"a\": [{\"c\": 2}], \"Admins\": []}");
    sweep_command("diff one.json two.json", 0);
}

Test(memory_commands, terrains_are_compiled_drawn_and_crossed)
{
    lay_out_inputs();
    pass_over("check isle/isle.scenario");
    sweep_writer("compile isle/isle.scenario -o a.mcb", "a.mcb", "");
    sweep_command("inspect a.mcb", 0);
    sweep_command("inspect --format json a.mcb", 0);
    sweep_command("inspect isle/isle.asc", 0);
    sweep_command("route a.mcb 15,15 55,15 --off yard", 0);
    sweep_command("route a.mcb 15,15 55,15 --format json", 0);
    sweep_writer("plot a.mcb --pixels 64 --species Seagull -o a.svg", "a.svg", "");
    sweep_writer("plot a.mcb --pixels 64 -o a.png", "a.png", "");
}

Test(memory_commands, maps_are_drawn_and_crossed)
{
    lay_out_inputs();
    pass_over("check maps/hall.map maps/pak0.pk3");
    sweep_command("inspect maps/pak0.pk3", 0);
    sweep_command("inspect --format json maps/pak0.pk3", 0);
    sweep_command("route maps/pak0.pk3 1 2 --format json", 0);
    sweep_command("inspect maps/hall.map", 0);
    sweep_command("route maps/hall.map west item_armor_body", 0);
    write_bytes("yard.map", read_file(SOURCE_FOLDER "/tests/data/plots/yard.map"));
    sweep_writer("plot yard.map -o a.svg", "a.svg", "");
    sweep_writer("plot maps/hall.map --heights :99 -o a.svg", "a.svg", "");
    sweep_writer("plot maps/hall.map --from west --to item_armor_body -o a.svg", "a.svg", "");
}

Test(memory_commands, an_aas_is_written)
{
    const Str bsp = read_file(SOURCE_FOLDER "/tests/data/maps/compiled/good_push.bsp");
    write_bytes("a.bsp", bsp);
    write_file("a.map", "");
    write_file("src/b.map", "");
    write_pk3("p1.pk3", {"maps/ctf/b.bsp", bsp}, {"maps/c.bsp", bsp}, {"maps/d.bsp", STR("")});
    write_pk3("p2.pk3", {"maps/c.bsp", read_file(SOURCE_FOLDER "/examples/doorway.bsp")});
    sweep_writer("aas a.map --threads 1 --format json", "a.aas", "EAAS");
    sweep_writer("-bsp2aas p?.pk3/maps/ctf/*.bsp -grapplereach -threads 1 -output out", "out/b.aas",
                 "");
    sweep_writer("aas p1.pk3 src/b.map --threads 1", "maps/ctf/b.aas", "");
    sweep_writer("aas a.bsp --geometry p1.pk3/maps/c.bsp --threads 1 -o b.aas", "b.aas", "");
    sweep_command("aas a.bsp --geometry p2.pk3/maps/c.bsp --threads 1", 1);
    sweep_command("-bsp2aas a.bsp -optimise", 2);
}

Test(memory_commands, runs_are_summed_up)
{
    lay_out_inputs();
    pass_over("check isle/isle.scenario");
    sweep_command("run isle/isle.scenario", 0);
    sweep_command("run isle/isle.scenario --format json", 0);
    sweep_command("run isle/isle.scenario --runs 2", 0);
    sweep_command("run isle/isle.scenario --runs 2 --format json", 0);
    sweep_writer("run isle/isle.scenario --events a.jsonl", "a.jsonl", "");
    sweep_command(
        "run isle/config.cpp --duration 3 --set rain=0.5 --assume count_per_ring=true --events -",
        0);
    sweep_command("run server --duration 9 --step 1 --players 0:1,3:7 --objects Wreck=1", 0);
}

Test(memory_commands, runs_are_reported)
{
    lay_out_inputs();
    pass_over("run isle/isle.scenario --runs 2 --format json");
    sweep_writer("run isle/flat.scenario --report a.html", "a.html", "");
    sweep_writer("run isle/flat.scenario --runs 2 --report a.html", "a.html", "");
    pass_over("run maps/cube.scenario");
    sweep_writer("run maps/cube.scenario --report a.html", "a.html", "");

    // The picture of the ground is as wide for any terrain, so this one is a thin strip.
    write_plain(128, 2);
    write_file("a.scenario",
               "terrain = { heightmap = \"a.asc\"; zones = ({ at = [9, 9]; radius = 3; }); };"
               "duration = 0; groups = { name = \"a\"; size = 1; at = [50, 5]; };");
    pass_over("run a.scenario");
    sweep_writer("run a.scenario --report a.html", "a.html", "");
}
