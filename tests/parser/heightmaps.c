#include "base/number.h"
#include "parser/terrain/objects.h"
#include "tests/support/terrains.h"

SUITE(heightmaps);

#define HEADER "ncols 3\nnrows 2\nxllcorner 200000\nyllcorner 0\ncellsize 10\n"
#define SOUND "30 x 20: 1 2 3 / 4 5.5 -6"

// The size and the rows from the north, or else the findings.
static const char *read_with(const char *keys)
{
    const char *found = terrain_findings(keys);
    if (*found && !strstr(found, "no-data")) return found;
    muster_bundle *bundle = loaded_terrain(keys);
    const muster_terrain *terrain = muster_bundle_terrain(bundle);
    const muster_extent *extent = muster_terrain_extent(terrain);
    const char *text = text_of("%g x %g:", extent->east, extent->north);
    for (uint32_t y = terrain->rows; y-- > 0;) {
        for (uint32_t x = 0; x < terrain->columns; x++) {
            const double height =
                muster_terrain_height(terrain, (x + 0.5) * extent->cell, (y + 0.5) * extent->cell);
            text = text_of("%s %s", text, number_format_decimals(height, 2).text);
        }
        if (y > 0) text = text_of("%s /", text);
    }
    muster_bundle_free(bundle);
    return *found ? text_of("%s; %s", text, found) : text;
}

static const char *asc(const char *text)
{
    write_file("a.asc", text);
    return read_with("heightmap = \"a.asc\";");
}

static const char *xyz(const char *text)
{
    write_file("a.xyz", text);
    return read_with("heightmap = \"a.xyz\";");
}

Test(heightmaps, an_esri_grid_is_read_however_it_is_laid_out)
{
    expect_cases(
        asc, {HEADER "1 2 3\n4 5.5 -6\n", SOUND},
        {"\xEF\xBB\xBF" HEADER " 1\t2  3 \r\n\r\n 4.0 55e-1 -6", SOUND},
        {"NROWS 2\nNCOLS 3.0\nXLLCENTER 5\nYLLCENTER 5\ndx 10\ndy 10\n1 2 3\n4 5.5 -6", SOUND},
        {HEADER "1 2 3 4 5.5 -6", SOUND}, {HEADER "1 2\n3\n4 5.5\n-6\n", SOUND},
        {HEADER "1\n2\n3\n4\n5.5\n-6\n", SOUND},
        {"0 10 1\n10 10 2\n20 10 3\n0 0 4\n10 0 5.5\n20 0 -6\n", SOUND});
}

Test(heightmaps, a_short_or_ragged_grid_is_refused_at_its_line)
{
    expect_cases(
        asc,
        {HEADER "1 2\n3 4 5 6\n",
         "terrain/grid@a.asc:6: this line has 2 heights, but 'ncols' is 3"},
        {HEADER "1 2 3\n4 5 6 7\n",
         "terrain/grid@a.asc:7: this line has 4 heights, but 'ncols' is 3"},
        {HEADER "1 2\n3 4\n5 6\n",
         "terrain/grid@a.asc:6: this line has 2 heights, but 'ncols' is 3"},
        {HEADER "1 2 3\n4 5",
         "terrain/grid@a.asc:7: the grid ends after 5 heights, but 3 columns and 2 rows make 6"},
        {HEADER,
         "terrain/grid@a.asc:2: the grid ends after 0 heights, but 3 columns and 2 rows make 6"},
        {HEADER "1 2 3\n4 5 6\n7 8 9\n",
         "terrain/grid@a.asc:8: the grid goes on after the 2 rows that 'nrows' states"});
}

Test(heightmaps, a_bad_header_or_number_is_refused_at_its_line)
{
    expect_cases(asc,
                 {HEADER "1,5 2,0 3,0\n",
                  "terrain/syntax@a.asc:6: expected a height, but '1,5' is not a number"},
                 {"", "terrain/syntax@a.asc:1: the header of this grid has no 'ncols'"},
                 {HEADER "ncols 3\n", "terrain/syntax@a.asc:6: the header has 'ncols' already"},
                 {HEADER "nodata 0\n",
                  "terrain/syntax@a.asc:6: 'nodata' is not a key of an ESRI grid's header"},
                 {"ncols 4294967297\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1",
                  "input/limit@a.asc:1: this is more than the limit of 8192 heights a side"},
                 {"ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 7,5\n1",
                  "terrain/syntax@a.asc:5: expected a cell size, but '7,5' is not a number"},
                 {"ncols 1\nnrows 1\nxllcorner 0\nyllcorner 0\ndx 10\ndy 30\n1",
                  "terrain/cell-size@a.asc:6: the cells are not square; resample the grid"},
                 {HEADER "1 2 3\n4 -32768 6\n",
                  "input/limit@a.asc:7: this height is further from 0 than the limit of 20000 m"});
}

Test(heightmaps, no_data_becomes_sea_with_a_warning)
{
    const char *expected = "30 x 20: 1 2 3 / 4 -10 6; terrain/no-data@a.asc:0: 1 of 6 cells has no "
                           "data, and will be sea; the first is in row 2, column 2";
    expect_cases(
        asc, {HEADER "1 2 3\n4 -9999 6\n", expected},
        {HEADER "NODATA_value -3.4028235e+38\n1 2 3\n4 -3.4028234663852886e+38 6\n", expected},
        {HEADER "NODATA_value -inf\n1 2 3\n4 -inf 6\n", expected},
        {HEADER "NODATA_value 3.4028234663852886e+38\n1 2 3\n4 3.402823e+38 6\n", expected},
        {HEADER "NODATA_value -1.7976931348623157e+308\n1 2 3\n4 -1.7976931348623157e+308 6\n",
         expected},
        {HEADER "nodata_value nan\n1 2 3\n4 NaN 6\n", expected});
}

Test(heightmaps, xyz_has_the_no_data_values_of_gdal_and_of_spreadsheets)
{
    const char *const marks[] = {"-9999",         "-32768", "32767", "65535", "4294967295",
                                 "3.4028235e+38", "inf",    "-inf",  "nan",   "NA",
                                 "#N/A",          "",       "\"\""};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        expect_contains(xyz(text_of("0,0,1\r\n10,0,%s\r\n0,10,3\r\n10,10,4\r\n", marks[i])),
                        "20 x 20: 3 4 / 1 -10; terrain/no-data");
}

Test(heightmaps, a_named_table_is_a_heightmap_if_it_holds_points)
{
    write_file("a.csv", "x,y,z\n0,0,1\n9,0,1\n0,9,1\n9,9,1\n");
    write_file("b.txt", "0 0 1\n9 0 1\n0 9 1\n9 9 1\n");
    expect_contains(shell("muster inspect a.csv").out, "2 x 2 heights");
    expect_contains(shell("muster inspect b.txt").out, "2 x 2 heights");
    write_file("c.csv", "name,price\nbread,2\n");
    expect_contains(shell("muster check c.csv").err, "only as a heightmap");
    write_file("d.txt", "\"oak\";5;5;0;0;0;1;0;\n");
    expect_contains(shell("muster check d.txt").err, "an object list is named in");
}

Test(heightmaps, a_geotiff_gets_advice)
{
    write_bytes("a.tif", STR("II*\0\x08\0\0\0\0\0"));
    write_bytes("b.dem", STR("MM\0+\0\x08\0\0\0\0"));
    expect_contains(shell("muster check a.tif").out, "gdal_translate -of AAIGrid");
    expect_contains(shell("muster check b.dem").out, "gdal_translate -of AAIGrid");
}

static const char *objects(const char *text)
{
    const Source *source = source_new(test_arena(), "a.txt", str_from(text));
    Diagnostics diagnostics = {.arena = test_arena()};
    diagnostics_track_source(&diagnostics, source);
    ObjectList list = {0};
    const char *read =
        objects_read(test_arena()->memory, source, &diagnostics, &list) && list.count == 1
            ? text_of("%.*s %g %g", STR_ARG(list.items[0].model), list.items[0].x, list.items[0].y)
            : "refused";
    VEC_FREE(test_arena()->memory, &list);
    diagnostics_free(&diagnostics);
    return read;
}

Test(heightmaps, an_object_list_is_read_as_a_spreadsheet_saves_it)
{
    expect_cases(objects, {"\"oak;1\";5;6;0;0;0;1;0;\n", "oak;1 5 6"},
                 {"oak,5,6,0,0,0,1,0,\r\n", "oak 5 6"},
                 {"old oak\t5\t6\t0\t0\t0\t1\t0\t\n", "old oak 5 6"},
                 {"\"\"\"oak\"\"\",\"5\",\"6\",\"0\",\"0\",\"0\",\"1\",\"0\"", "oak 5 6"},
                 {"sep=;\nmodel;x;y;yaw;pitch;roll;scale;z\noak;5;6;0;0;0;1;0", "oak 5 6"},
                 {"oak,5,5,6,5,0,0,0,1,0", "refused"}, {"oak;5,5;6;0;0;0;1;0", "refused"});
}

Test(heightmaps, a_mask_that_is_too_large_is_not_called_missing)
{
    write_file("a.xyz", "0 0 1\n9 0 1\n0 9 1\n9 9 1\n");
    write_file("layers.cfg", "class Legend { class Colors { a[] = {{0, 0, 0}}; }; };");
    cr_assert(shell("dd if=/dev/null of=a.bmp bs=1048576 seek=1025").status == 0);
    const char *found =
        terrain_findings("heightmap = \"a.xyz\"; mask = \"a.bmp\"; layers = \"layers.cfg\"; "
                         "surfaces = { trees = \"a\"; };");
    expect_contains(found, "input/limit");
    expect_contains(found, "larger than the limit of 1 GiB");
}

Test(heightmaps, a_cell_size_in_degrees_is_refused_unless_one_is_given)
{
    expect_text(
        asc("ncols 2\nnrows 1\nxllcorner -9.25\nyllcorner 36.6\ncellsize 0.25\n-700 300"),
        "terrain/cell-size@a.asc:5: a cell size of 0.25 must be in degrees, and not in metres");
    expect_contains(asc("ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 0.0041\n1 2"),
                    "must be in degrees");
    expect_text(read_with("heightmap = \"a.asc\"; cell_size = 460;"), "920 x 460: 1 2");
}

Test(heightmaps, rounding_keeps_each_height_on_its_side_of_the_sea)
{
    expect_text(asc(HEADER "-0.001 0 0.001\n-8000 8000 1\n"), "30 x 20: -0.5 0 0 / -8000 8000 1");
    write_file("a.asc", HEADER "99.999 100 100.25\n101 102 103\n");
    expect_text(read_with("heightmap = \"a.asc\"; sea_level = 100;"),
                "30 x 20: 99.99 100 100.25 / 101 102 103");
}

Test(heightmaps, xyz_may_have_any_order_and_separator)
{
    expect_cases(
        xyz, {"X,Y,Z\n5,5,4\n15, 5, 5.5\n25,5,-6\n5,15,1\n15,15,2\n25,15,3\n", SOUND},
        {"20;0;-6\r\n0;10;1\r\n10;0;5.5\r\n20;10;3\r\n0;0;4\r\n10;10;2", SOUND},
        {"0\t0\t4\n0 10 1\n10.01 0 5.5\n9.99 10 2\n20 0 -6\n20 10 3\n", SOUND},
        {"sep=,\n\"x\",\"y\",\"z\"\n\"0\",\"0\",\"4\"\n\"10\",\"0\",\"5.5\"\n20,0,-6\n0,10,1\n10,"
         "10,2\n20,10,3",
         SOUND},
        {"X (m)\tY (m)\tHeight (m)\n0\t0\t4\n10\t0\t5.5\n20\t0\t-6\n0\t10\t1\n10\t10\t2\n20\t10\t3",
         SOUND},
        {HEADER "1 2 3\n4 5.5 -6\n", SOUND});
}

Test(heightmaps, xyz_that_is_no_whole_grid_is_refused)
{
    expect_cases(
        xyz,
        {"0 0 1\n10 0 2\n20 0 3\n0 10 4\n10 10 5\n",
         "terrain/grid@a.xyz:5: the file ends with 5 of its grid's 3 x 2 points; one that it lacks "
         "is 20 10"},
        {"0 0 1\n10 0 2\n0 10 3\n0 10 4\n",
         "terrain/grid@a.xyz:4: an earlier line has this point already"},
        {"0 0 1\n10 0 2\n20 0 3\n0 10 4\n13 10 5\n20 10 6\n",
         "terrain/grid@a.xyz:5: this point is not on a grid of square cells, 10 a side"},
        {"0 0 1\n1 0 2\n0 900 3\n",
         "terrain/grid@a.xyz:1: these 3 points are not a grid of square cells"},
        {"", "terrain/grid@a.xyz:1: a grid needs points in at least two rows and two columns"},
        {"0 0 1,5\n", "terrain/syntax@a.xyz:1: expected a height, but '1,5' is not a number"},
        {"0 10,5 1,5\n", "terrain/syntax@a.xyz:1: expected an easting, but '0 10' is not a number"},
        {"0 0 1\n0 10\n",
         "terrain/syntax@a.xyz:2: expected three numbers: easting, northing and height"});
}
