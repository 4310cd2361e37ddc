// What lives where, runs in stock places, and a folder as one config.
#include "tests/support/configs.h"

SUITE(terrain_makers);

#define HEATH "'" SOURCE_FOLDER "/examples/heath/config.cpp'"

Test(terrain_makers, inspect_counts_a_species_in_each_place_and_condition)
{
    write_files(in_species("maxCircleCount = \"4 * meadow * (1 - night) + 2 * houses * rain + "
                           "waterDepth\"; maxWorldCount = 9;"));
    expect_contains(shell("muster inspect config.cpp | tr -s ' '").out,
                    " 4/0/4 - 0/0/2 2/0/2 5 9\n");
    expect_contains(
        shell("muster inspect config.cpp --format json").out,
        "\"places\":{\"meadow\":{\"day\":4,\"night\":0,\"rain\":4},\"forest\":{\"day\":0");
    write_files(in_species("maxCircleCount = \"4 * meadows\";"));
    expect_contains(shell("muster inspect config.cpp | tr -s ' '").out, " ? ? ? ? ? ?\n");
    expect_contains(shell("muster inspect config.cpp --format json").out, "\"places\":null");
}

Test(terrain_makers, a_place_is_its_variables_and_set_changes_it)
{
    const char *events =
        shell("muster run " HEATH " --set sea=1 --set waterDepth=50 --events -").out;
    expect_contains(events, "Mackerel_F");
    expect_text(shell("muster run " HEATH " --place deep-sea --events -").out, events);
    expect_text(
        shell("muster run " HEATH " --set waterDepth=50 --place shallow-sea --events -").out,
        events);
    const Outcome refused = shell("muster run " HEATH " --place moon");
    cr_expect(refused.status == 2);
    expect_contains(refused.err, "meadow|forest");
}

Test(terrain_makers, a_run_without_ground_says_that_it_is_nowhere)
{
    expect_contains(shell("muster run " HEATH).out, "no real place");
    expect_contains(shell("muster run " HEATH " --set night=1").out, "no real place");
    expect_lacks(shell("muster run " HEATH " --set meadow=1").out, "no real place");
    expect_lacks(shell("muster run " HEATH " --place town").out, "no real place");
}

#define ADDON(name, required)                                              \
    "\n//// mod/" name "/config.cpp\nclass CfgPatches { class " name " { " \
    "units[] = {}; requiredAddons[] = {" required "}; }; };\n"

Test(terrain_makers, a_folder_becomes_one_config_that_means_the_same)
{
    write_files(ADDON("a", "") "enum { N = 1 }; class V { class Boat; class Ferry: Boat { "
                               "seats[] = {1}; }; class Old {}; };" ADDON(
                                   "b", "\"a\"") "enum { N = 2 }; class Thing { mass = 3; }; class "
                                                 "V { class Ship: Thing {}; "
                                                 "class Boat: Ship {}; class Ferry: Boat { seats[] "
                                                 "+= {2}; }; delete Old; };"
                                                 "\n//// mod/m.Altis/description.ext\nx = 1;");
    const char *const forms[] = {"text -o all.cpp", "bin -o all.bin", "json -o all.json"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        cr_assert(shell(text_of("muster convert mod --to %s", forms[i])).status == 0);
        const char *path = strrchr(forms[i], ' ') + 1;
        expect_text(value_in(path, "V >> Ferry"), "{\"mass\":3,\"seats\":[1,2]}");
        expect_text(value_in(path, "V >> Old"), "absent");
        expect_text(value_in(path, "x"), "absent");
    }
    expect_contains(read_file("all.cpp").start, "enum {\n    N = 2\n};");
    expect_text(findings_in("all.cpp"), "");
}

Test(terrain_makers, a_folder_is_not_converted_in_part_without_a_word)
{
    write_files(ADDON("a", "") "//// mod/copy/config.cpp\nclass CfgPatches { class a {}; };");
    expect_contains(shell("muster convert mod --to text").err, "1 of 2 configs are left out");
    write_file("mod/copy/config.cpp",
               "#include \"\\x\\gone.hpp\"\nclass CfgPatches { class ADDON {}; };");
    cr_expect(shell("muster convert mod --to bin -o all.bin").status == 1 &&
              !file_exists("all.bin"));
    cr_expect(shell("muster convert mod --exclude copy --to bin -o all.bin").status == 0);
    cr_expect(shell("mkdir none; muster convert none --to text").status == 2);
}
