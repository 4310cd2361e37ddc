// From a terrain's files to the variables that a world sees.
#include <png.h>

#include "base/bytes.h"
#include "base/number.h"
#include "parser/terrain/image.h"
#include "runtime/stage.h"
#include "tests/support/budget.h"
#include "tests/support/terrains.h"

SUITE(terrain);

#define PLAIN "heightmap = \"a.asc\"; "
#define OBJECTS                                                                         \
    PLAIN "objects = \"o.txt\"; models = { churches = \"church\"; houses = \"^land_\";" \
          "hard_trees = \"oak\"; soft_bushes = \"fern\"; forests = \"wood\"; };"
#define MASKED                                                                                  \
    PLAIN "mask = \"m.img\"; layers = \"layers.cfg\"; surfaces = { trees = \"PINE\"; houses = " \
          "\"yard\"; };"

// Those that are not 0.
static const char *variables_at(const muster_bundle *bundle, double x, double y)
{
    float variables[STANDARD_VARIABLE_COUNT] = {0};
    terrain_sample(bundle->terrain, bundle_hills(bundle, bundle->ambients), x, y, variables);
    const char *text = "";
    for (size_t i = 0; i < STANDARD_VARIABLE_COUNT; i++) {
        if (variables[i] == 0) continue;
        text = text_of("%s%s%s=%s", text, *text ? " " : "", standard_variable_names[i],
                       number_format_decimals((double)variables[i], 2).text);
    }
    return text;
}

static const char *object(const char *model, double x, double y, size_t count)
{
    return repeated(text_of("\"%s\";%.1f;%.1f;0;0;0;1;0;\n", model, x, y), count);
}

Test(terrain, objects_add_up_to_levels_that_spread_to_their_neighbours)
{
    write_plain(40, 40);
    write_file("o.txt",
               text_of("%s%s%s%s%s%s", object("t_oak", 200035, 35, 1),
                       object("t_oak", 200105, 35, 3), object("fern", 200175, 35, 13),
                       object("Land_Church", 200035, 105, 1), object("Land_Shed", 200105, 105, 1),
                       object("wood", 200105, 105, 1)));
    muster_bundle *bundle = loaded_terrain(OBJECTS);
    expect_text(variables_at(bundle, 35, 35), "meadow=0.67 trees=0.33");
    expect_text(variables_at(bundle, 45, 25), "meadow=0.67 trees=0.33");
    expect_text(variables_at(bundle, 50, 35), "meadow=0.83 trees=0.17");
    expect_text(variables_at(bundle, 55, 35), "meadow=1");
    expect_text(variables_at(bundle, 105, 35), "meadow=0.33 trees=0.67");
    expect_text(variables_at(bundle, 175, 35), "meadow=1");
    expect_text(variables_at(bundle, 35, 105), "meadow=0.33 houses=0.67");
    expect_text(variables_at(bundle, 105, 105), "trees=1 houses=0.33");
    muster_bundle_free(bundle);
}

Test(terrain, forest_needs_trees_all_round)
{
    write_plain(40, 40);
    const char *list = "";
    for (int y = 105; y < 200; y += 10) {
        for (int x = 105; x < 200; x += 10) list = text_of("%s%s", list, object("wood", x, y, 1));
    }
    write_file("o.txt", list);
    muster_bundle *bundle = loaded_terrain(OBJECTS);
    expect_text(variables_at(bundle, 150, 150), "trees=1 forest=1");
    expect_text(variables_at(bundle, 112.5, 150), "trees=1 forest=0.5");
    expect_text(variables_at(bundle, 105, 150), "trees=1");
    muster_bundle_free(bundle);
}

static double ramp(const void *context, uint32_t x, uint32_t y)
{
    (void)context;
    (void)y;
    return 20.0 * x - 10;
}

Test(terrain, sea_reaches_up_the_beach_and_hills_follow_the_world)
{
    write_grid("a.asc", 32, 8, ramp, NULL);
    muster_bundle *bundle = loaded_terrain(PLAIN);
    expect_text(variables_at(bundle, -500, 9000), "sea=1 waterDepth=10");
    expect_text(variables_at(bundle, 35, 5), "sea=1");
    expect_text(variables_at(bundle, 40, 5), "meadow=0.5 sea=0.5");
    expect_text(variables_at(bundle, 150, 5), "meadow=1 hills=0.5");
    muster_bundle_free(bundle);

    write_file("config.cpp",
               "class CfgWorlds { class Base { minHillsAltitude = 80; class AmbientA3 {}; };"
               "class Isle: Base { maxHillsAltitude = \"2 * 100\"; }; };");
    bundle = loaded_terrain(PLAIN);
    cr_expect(bundle->terrain->hills[1].low == 80 && bundle->terrain->hills[1].high == 200);
    expect_text(variables_at(bundle, 130, 5), "meadow=1 hills=0.5");
    muster_bundle_free(bundle);
}

static void add_night(void *user, double x, double y, float *variables)
{
    (void)x;
    (void)y;
    *(bool *)user = variables[MUSTER_MEADOW] == 1 && variables[MUSTER_CAMERA_DEPTH] == 2;
    variables[MUSTER_NIGHT] = 1;
}

Test(terrain, a_world_gets_the_variables_and_the_host_adds_weather)
{
    write_plain(8, 8);
    write_files(in_species("maxCircleCount = \"4 * meadow * night\";"));
    muster_bundle *bundle = loaded_terrain(PLAIN);
    bool has_seen_terrain = false;
    muster_world_options options = muster_world_options_default();
    options.sample = add_night;
    options.user = &has_seen_terrain;
    muster_world *world = NULL;
    cr_assert(muster_world_create(bundle, &options, &world) == MUSTER_OK);
    muster_world_set_camera(world, &(muster_camera){.altitude = -2, .facing_y = 1});
    muster_world_step(world, 60000000);
    cr_expect(has_seen_terrain && muster_world_event(world, 0));
    muster_world_free(world);
    muster_bundle_free(bundle);
}

// Masks

static const Rgb colours[] = {{150, 200, 90}, {0, 90, 0}, {200, 0, 200}};

// Pines in the north-west quarter, and a yard in the south-east one.
static uint8_t surface_at(uint32_t x, uint32_t y, uint32_t side)
{
    if ((x < side / 2) != (y < side / 2)) return 0;
    return x < side / 2 ? 1 : 2;
}

static void write_layers(void)
{
    write_plain(8, 8);
    write_file("layers.cfg", "class Legend { class Colors { grass[] = {{150,200,90}};\n"
                             "pines[] = {{1,2,3}, {0,100,0}}; yard[] = {{200,0,200}}; }; };");
}

static void write_interlaced_png(uint32_t side)
{
    FILE *file = fopen("m.img", "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, side, side, 8, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_ADAM7, 0, 0);
    png_set_PLTE(png, info, (const png_color *)colours, COUNT_OF(colours));
    png_bytep *rows = ARENA_ARRAY(test_arena(), png_bytep, side);
    for (uint32_t y = 0; y < side; y++) {
        rows[y] = ARENA_ARRAY(test_arena(), png_byte, side);
        for (uint32_t x = 0; x < side; x++) rows[y][x] = surface_at(x, y, side);
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, NULL);
    png_destroy_write_struct(&png, &info);
    cr_assert(fclose(file) == 0);
}

static void put_colour(Buffer *out, Rgb colour, size_t bytes)
{
    buffer_append(
        out, (Str){(const char *)(uint8_t[]){colour.blue, colour.green, colour.red, 0}, bytes});
}

// A negative height starts at the top.
static Str bmp_of(int32_t height, uint16_t bits)
{
    const uint32_t side = (uint32_t)abs(height);
    const uint32_t palette = bits == 8 ? COUNT_OF(colours) : 0;
    const uint32_t header[] = {
        0, 0, 54 + 4 * palette, 40, side, (uint32_t)height, 1 | (uint32_t)bits << 16, 0, 0,
        0, 0, palette,          0};
    Buffer out = {.memory = test_arena()->memory};
    buffer_append(&out, STR("BM"));
    for (size_t i = 0; i < COUNT_OF(header); i++) bytes_put_u32(&out, header[i]);
    for (size_t i = 0; i < palette; i++) put_colour(&out, colours[i], 4);
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t x = 0; x < side; x++) {
            const uint8_t surface = surface_at(x, height < 0 ? row : side - 1 - row, side);
            if (bits == 8) bytes_put_u8(&out, surface);
            if (bits > 8) put_colour(&out, colours[surface], bits / 8);
        }
        buffer_repeat(&out, 0, -(side * bits / 8) % 4);
    }
    return buffer_finish(&out, test_arena());
}

static void expect_quarters(void)
{
    expect_text(terrain_findings(MASKED), "");
    muster_bundle *bundle = loaded_terrain(MASKED);
    expect_text(variables_at(bundle, 35, 45), "trees=1");
    expect_text(variables_at(bundle, 45, 35), "houses=1");
    expect_text(variables_at(bundle, 35, 35), "meadow=1");
    expect_text(variables_at(bundle, 45, 45), "meadow=1");
    muster_bundle_free(bundle);
}

Test(terrain, a_mask_may_be_finer_or_coarser_and_in_any_common_form)
{
    write_layers();
    for (uint32_t side = 2; side < 100; side += 44) {
        write_interlaced_png(side);
        expect_quarters();
        const Str bitmaps[] = {bmp_of((int32_t)side, 8), bmp_of((int32_t)side, 24),
                               bmp_of(-(int32_t)side, 32)};
        for (size_t i = 0; i < COUNT_OF(bitmaps); i++) {
            write_bytes("m.img", bitmaps[i]);
            expect_quarters();
        }
    }
}

static void write_black_png(uint32_t width, uint32_t height)
{
    Buffer png = {.memory = test_arena()->memory};
    png_put(&png, ARENA_ARRAY(test_arena(), Rgb, (size_t)width * height), width, height);
    write_bytes("m.img", buffer_finish(&png, test_arena()));
}

Test(terrain, a_mask_that_does_not_fit_is_refused)
{
    write_layers();
    write_black_png(80, 64);
    expect_text(terrain_findings(MASKED), "terrain/mask-size@a.conf:1: this mask of 80 x 64 pixels "
                                          "does not fit a heightmap of 8 x 8");
    write_black_png(80, 80);
    write_file("layers.cfg",
               "class Legend { class Colors { pine[] = {{0,99,0}}; yard[] = {{99,0,0}}; }; };");
    expect_text(terrain_findings(MASKED), "terrain/mask-colour@a.conf:1: 100% of this mask has "
                                          "colours that are not in the legend, such as {0, 0, 0}");
    write_file("m.img", "II*");
    expect_contains(terrain_findings(MASKED), "it is a TIFF");
}

Test(terrain, a_damaged_mask_is_never_a_crash)
{
    write_layers();
    write_interlaced_png(6);
    const Str pictures[] = {read_file("m.img"), bmp_of(6, 8)};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        for (size_t at = 0; at < pictures[i].length; at++) {
            write_bytes("m.img", (Str){pictures[i].start, at});
            expect_contains(terrain_findings(MASKED), "input/damaged");
            char *altered = arena_string(test_arena(), pictures[i]);
            altered[at] = (char)~altered[at];
            write_bytes("m.img", (Str){altered, pictures[i].length});
            terrain_findings(MASKED);
        }
    }
}

static const char *with_layers(const char *text)
{
    write_file("layers.cfg", text);
    return terrain_findings(MASKED);
}

Test(terrain, a_legend_must_give_each_surface_its_own_colour)
{
    write_plain(8, 8);
    write_bytes("m.img", bmp_of(8, 24));
    expect_cases(with_layers,
                 {"class Layers {};",
                  "terrain/legend@layers.cfg:1: this file has no colours in 'Legend >> Colors'"},
                 {"class Legend { class Colors {\na[] = {{1,2,256}}; }; };",
                  "terrain/legend@layers.cfg:2: write a colour as a[] = {{red, green, blue}}, "
                  "each from 0 to 255"},
                 {"class Legend { class Colors { a[] = {{1,2,3}};\nb[] = {{1,2,3}}; }; };",
                  "terrain/legend@layers.cfg:2: 'b' has the same colour as 'a'"});
}

// Settings

static const char *with_objects(const char *text)
{
    write_file("Source/O.txt", text);
    return terrain_findings(PLAIN
                            "objects = [\"source\\o.txt\"];\nmodels = { houses = \"hut\"; };");
}

Test(terrain, faults_of_an_object_list_have_their_line)
{
    write_plain(8, 8);
    expect_cases(
        with_objects, {"hut;200010;10;0;0;0;1;0;;\r\n;;;\r\n\r\n", ""},
        {"\"hut\";200010,5;10;0;0;0;1;0;",
         "terrain/syntax@Source/O.txt:1: expected an easting, but '200010,5' is not a number"},
        {"\n\"hut\";200010;1", "terrain/syntax@Source/O.txt:2: expected an object, as "
                               "\"model\";x;y;yaw;pitch;roll;scale;height;"},
        {"hut;200010;10;0;0;0;1;0\nhut;200081;10;0;0;0;1;0",
         "terrain/outside@Source/O.txt:2: this object is off the terrain, which reaches from "
         "200000;0 to 200080;80"},
        {"shed;200010;10;0;0;0;1;0",
         "terrain/unused-pattern@a.conf:2: 'hut' matches no model of the "
         "object lists, or only such as an earlier pattern takes"});
}

Test(terrain, each_mistake_in_the_settings_is_one_finding)
{
    write_plain(8, 8);
    expect_cases(
        terrain_findings, {"", "input/settings@a.conf:1: 'terrain' needs a 'heightmap'"},
        {"\nheighmap = \"a.asc\";", "input/settings@a.conf:2: 'terrain' has no setting 'heighmap'"},
        {"heightmap = 3;", "input/settings@a.conf:1: 'heightmap' must be a path in quotes"},
        {"heightmap = \"P:\\new\\a.asc\";",
         "terrain/missing-file@a.conf:1: there is no file 'P:\\new\\a.asc'"},
        {PLAIN "steepest = \"30\";",
         "input/settings@a.conf:1: 'steepest' must be a number from 1 to 89"},
        {PLAIN "mask = \"m.png\";",
         "input/settings@a.conf:1: 'mask' has no effect without 'layers'"},
        {PLAIN "objects = \"o\"; models = { houses = \"(\"; };",
         "input/settings@a.conf:1: '(' is not a regular expression: missing closing parenthesis, "
         "at character 2"},
        {PLAIN "zones = ({ at = [1, 2]; });", "input/settings@a.conf:1: a zone needs either 'at' "
                                              "and 'radius', or the corners 'from' and 'to'"},
        {PLAIN "zones = ({ at = [1]; radius = 1; });",
         "input/settings@a.conf:1: 'at' must be [x, y] in metres"},
        {PLAIN "zones = ({ at = [200010, 10]; radius = 5; });",
         "terrain/outside@a.conf:1: this zone is off the terrain, which reaches from [0, 0] to "
         "[80, 80]"},
        {HEATH_KEYS, ""});
}

// Robustness

Test(terrain, each_allocation_may_fail)
{
    write_layers();
    write_interlaced_png(8);
    write_file("o.txt", object("hut", 5, 5, 1));
    const char *path = write_file("config.cpp", "");
    const char *keys = MASKED "objects = \"o.txt\"; models = { houses = \"hut\"; };"
                              "zones = ({ at = [1, 2]; radius = 3; });";
    bool has_failed = true;
    for (size_t call = 1; has_failed; call++) {
        Budget budget = {0};
        budget.failing_call = SIZE_MAX;
        Project *project = project_open(&(Memory){fail_once, .user = &budget},
                                        &(ProjectRequest){{&path, 1}, .stage = STAGE_COMPILE});
        budget.failing_call = budget.calls + call;
        const bool is_loaded = add_terrain(project, keys);
        has_failed = project->memory.exhausted;
        project_free(project);
        cr_assert(is_loaded != has_failed && budget.live_blocks == 0, "call %zu", call);
    }
}

Test(terrain, an_altered_section_is_refused_or_safe_to_use)
{
    write_grid("a.asc", 5, 3, ramp, NULL);
    const Str bytes =
        terrain_bundle_bytes(PLAIN "zones = ({ name = \"z\"; at = [9, 9]; radius = 3; });");
    size_t refusals = 0;
    for (size_t at = (size_t)(str_find(bytes, STR("TERR")) - bytes.start); at < bytes.length;
         at++) {
        for (unsigned bit = 0; bit < 8; bit++) {
            Buffer altered = {.memory = test_arena()->memory};
            buffer_append(&altered, bytes);
            altered.items[at] = (char)(altered.items[at] ^ 1 << bit);
            bytes_patch_u32(&altered, 12, bytes_crc32(str_skip(buffer_text(&altered), 16)));
            muster_bundle *bundle = NULL;
            muster_navigator *navigator = NULL;
            refusals +=
                muster_bundle_load(altered.items, altered.count, NULL, &bundle, NULL) != MUSTER_OK;
            if (bundle && muster_navigator_create(bundle, NULL, &navigator) == MUSTER_OK) {
                variables_at(bundle, 22, 12);
                muster_navigator_route(navigator, (muster_spot){{25, 5, 0}, 1},
                                       (muster_spot){{45, 25, 0}, 1}, MUSTER_TRAVEL_DEFAULT, NULL);
            }
            muster_navigator_free(navigator);
            muster_bundle_free(bundle);
            buffer_free(&altered);
        }
    }
    cr_expect(refusals > 100);
}
