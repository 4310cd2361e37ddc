// Cases beside the matrix.
#include "tests/saved/saving.h"

SUITE(oddities);

Test(oddities, a_comment_does_not_hide_what_follows_a_carriage_return)
{
    static const char *const texts[] = {"// a\rx = 2;\r", "x = 1; // a\rx = 2;\ny = 3;\n",
                                        "// 5\" gun\rx = \"a\";"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_file("a.hpp", texts[i]);
        const Outcome outcome = shell("muster get a.hpp x");
        expect_text(outcome.out, "");
        expect_contains(outcome.err, "carriage return (CR) alone");
    }
}

Test(oddities, a_carriage_return_in_a_string_is_data)
{
    write_file("a.hpp", "x = \"a\r\" \\n \"b\";\r\n");
    expect_text(shell("muster convert a.hpp --to bin -o a.bin && "
                      "muster convert a.bin --to text -o b.hpp && muster get b.hpp x")
                    .out,
                "\"a\\r\\nb\"\n");
}

Test(oddities, a_path_that_is_not_utf8_finds_only_the_same_bytes)
{
    write_file("for\xEAt.hpp", "x = 2.5;\n");
    write_file("a.hpp", "#include \"for\xEAt.hpp\"\n");
    write_file("b.hpp", "#include \"for\xE9t.hpp\"\n");
    expect_text(shell("muster get a.hpp x").out, "2.5\n");
    expect_contains(shell("muster check b.hpp").out, "this path is not UTF-8");
}

#define GREETING "\xCF\xF0\xE8\xE2\xE5\xF2" // in Windows-1251

Test(oddities, bytes_that_are_not_utf8_are_kept_or_refused)
{
    write_file("a.hpp", "class A { x[] = {\"" GREETING "\"}; y = 1;; };\n");
    expect_contains(shell("muster check a.hpp").out, "\\xcf\\xf0\\xe8\\xe2\\xe5\\xf2");
    expect_contains(
        shell("muster convert a.hpp --to bin -o a.bin; muster convert a.bin --to text").out,
        GREETING);
    shell("muster check --fix a.hpp");
    expect_text(read_file("a.hpp").start, "class A { x[] = {\"" GREETING "\"}; y = 1; };\n");
    expect_text(shell("muster get a.hpp 'A >> y'").out, "1\n");

    static const char *const refused[] = {"convert a.hpp --to json", "convert a.bin --to json",
                                          "get a.hpp A", "get a.bin 'A >> x'"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        const Outcome outcome = shell(text_of("muster %s", refused[i]));
        cr_expect(outcome.status == 1 && !*outcome.out, "%s", refused[i]);
        expect_contains(outcome.err, "is not UTF-8, which JSON needs");
    }
}

Test(oddities, a_map_with_carriage_returns_is_reported_when_it_is_found_in_a_folder)
{
    write_file("maps/a.map", "// a\r{\r\"classname\" \"worldspawn\"\r}\r");
    expect_contains(shell("muster check maps").out, "input/not-text");
}

Test(oddities, a_shader_file_may_have_stray_carriage_returns)
{
    write_file("scripts/a.shader", "// a\n\ntextures/a/b\r{\r\tsurfaceparm water\n}\n");
    const char *line = "muster check --shaders scripts '" SOURCE_FOLDER "/examples/halls.map'";
    expect_lacks(shell(line).err, "carriage return");
    cr_expect(shell("muster check --strict scripts/a.shader").status == 0);

    write_file("scripts/a.shader", "// a\rtextures/a/b\r{\r\tsurfaceparm water\r}\n");
    expect_contains(shell(line).err, "carriage return");
    expect_contains(shell("muster check scripts/a.shader").out, "input/not-text");
}

Test(oddities, a_scenario_loads_from_an_archive_named_in_capitals)
{
    write_file("a.scenario", "load = [\"PAK0.PK3/maps/halls.map\"]; duration = 1;\n"
                             "groups = ({ name = \"alpha\"; size = 1; at = \"west\"; });\n");
    const Outcome outcome = shell("mkdir maps && cp '" SOURCE_FOLDER "/examples/halls.map' maps && "
                                  "python3 -m zipfile -c PAK0.PK3 maps && rm -r maps && "
                                  "muster compile a.scenario -o a.mcb 2>&1 | tail -1");
    expect_contains(outcome.out, "the map halls");
}

Test(oddities, xyz_may_have_the_padding_of_a_spreadsheet)
{
    write_file("a.xyz", "0 0 1\n10 0 2\n0 10 3\n10 10 4.5\n");
    write_file("b.xyz", "X;Y;Z;\n0;0;1;\n10;0;2;\n;;;\n0;10;3;\n10;10;4.5;\n");
    write_file("c.xyz", ",,\n0,0,1\n10,0,2\n0,10,3\n10,10,4.5\n,,\n");
    cr_assert(shell("for f in a b c; do muster compile $f.xyz -o $f.mcb || exit; done").status ==
              0);
    cr_expect(str_equal(read_file("b.mcb"), read_file("a.mcb")));
    cr_expect(str_equal(read_file("c.mcb"), read_file("a.mcb")));
}

Test(oddities, xyz_with_its_northings_first_is_refused)
{
    write_file("a.xyz", "\"Y\",\"X\",\"Z\"\n0,0,1\n10,0,2\n0,10,3\n10,10,4.5\n");
    expect_text(shell("muster check --format gcc a.xyz").out,
                "a.xyz:1:1: error: the columns must be in the order easting, northing, height "
                "[terrain/syntax]\n");
}

Test(oddities, a_location_that_is_left_out_for_its_switch_is_reported)
{
    write_project();
    write_file(LOCATIONS_FILE,
               "{\"RoamingLocations\": [{\"Position\": [1, 2, 3], \"Enabled\": \"1\"}]}");
    expect_contains(shell("muster check --format gcc server").out,
                    "AILocationSettings.json:1:58: error: Enabled must be 0 or 1");
}

// Version 1.0 read these, and what it read has to keep opening.
Test(oddities, a_scenario_and_settings_in_a_code_page_still_run)
{
    write_file("muster.conf",
               "custom = ({ name = \"a\"; value = \"b\"; message = \"caf\xE9\"; });");
    write_file("a.scenario", "title = \"caf\xE9\"; duration = 1;\n"
                             "groups = { name = \"a\"; size = 1; at = [0, 0]; };");
    const Outcome outcome = shell("muster run a.scenario");
    cr_expect(outcome.status == 0);
    expect_contains(outcome.out, "caf\\xe9");
    expect_text(shell("muster check a.scenario --format gcc | sed 's/:.* / /'").out,
                "a.scenario [input/not-utf-8]\nmuster.conf [input/not-utf-8]\n");
}
