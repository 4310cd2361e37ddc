// Cases beside the matrix.
#include "tests/saved/saving.h"

SUITE(oddities);

Test(oddities, utf_16_without_a_mark_may_start_in_another_script)
{
    const Saver wide = {"", "UTF-16LE", WIDE, "\r\n", "\r\n"};
    const char *text =
        text_of("//%s\n%sx = 2.5;\n", repeated("Настройки", 20), repeated("// a comment\n", 20));
    write_bytes("a.hpp", saved_as(&wide, str_from(text)));
    expect_text(shell("muster get a.hpp x").out, "2.5\n");
}

Test(oddities, a_stray_carriage_return_among_line_feeds_is_a_blank)
{
    write_file("a.hpp", "x = 1; // no\rx = 2;\ny = 3;\n");
    expect_text(shell("muster get a.hpp x").out, "1\n");
}

// As when an old zip file is unpacked on Linux.
Test(oddities, a_file_whose_name_is_in_windows_1252_is_found)
{
    write_file("for\xEAt.hpp", "x = 2.5;\n");
    write_file("a.hpp", "#include \"forêt.hpp\"\n");
    write_file("b.hpp", "#include \"for\xEAt.hpp\"\n");
    expect_text(shell("muster get a.hpp x && muster get b.hpp x").out, "2.5\n2.5\n");
    expect_text(shell("muster check --notes --format gcc a.hpp b.hpp").out, "");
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
