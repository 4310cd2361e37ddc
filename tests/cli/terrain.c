#include "output/plots/relief.h"
#include "parser/terrain/image.h"
#include "tests/support/terrains.h"

SUITE(terrain_commands);

#define HEATH "'" HEATH_FOLDER "heath.asc'"
#define CONFIG "'" HEATH_FOLDER "config.cpp'"
#define GRID "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 7.5\n"

static void expect_refusal(const char *line, int status, const char *words)
{
    const Outcome outcome = shell(line);
    cr_expect(outcome.status == status, "%s: %d", line, outcome.status);
    expect_contains(outcome.err, words);
    cr_expect(!file_exists("out.svg") && !file_exists("out.mcb"));
}

Test(terrain_commands, a_heightmap_is_known_by_its_name_or_its_header)
{
    const char *expected =
        "{\"kind\":\"terrain\",\"columns\":2,\"rows\":1,\"cell_size\":7.5,\"lowest\":-1,"
        "\"highest\":2.25,\"sea_level\":0,\"land\":0.5,\"walkable\":0.5,\"trees\":0,"
        "\"houses\":0,\"zones\":[]}\n";
    write_file("A.ASC", GRID "-1 2.25\n");
    expect_text(shell("muster inspect A.ASC --format json").out, expected);
    expect_text(shell("muster inspect - --format json < A.ASC").out, expected);
    write_file("dem.txt", GRID "1,5 2\n");
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("A.ASC", "dem.txt")),
                "terrain/syntax@dem.txt:6");
    expect_contains(shell("muster check dem.txt").out, "decimal comma");
    expect_refusal("muster compile dem.txt -o out.mcb", 1, "was not written");
    expect_refusal("muster compile A.ASC " HEATH " -o out.mcb", 2, "there are 2 terrains");
    expect_refusal("muster compile A.ASC -o A.ASC", 2, "is not overwritten");
    expect_refusal("muster check gone.asc", 2, "cannot read 'gone.asc'");
}

Test(terrain_commands, a_bundle_routes_and_draws_as_its_source_does)
{
    cr_assert(shell("muster compile " CONFIG " " HEATH " -o a.mcb").status == 0);
    expect_contains(shell("muster inspect a.mcb").out, "200 x 200 heights");
    const char *route = shell("muster route a.mcb 420,380 1500,500 --format json").out;
    expect_contains(route, "\"kind\":\"walk\"");
    expect_text(shell("muster route " HEATH " 420,380 1500,500 --format json").out, route);
    cr_expect(
        shell("muster plot a.mcb --species seagull --pixels 64 -o a.svg && muster plot " CONFIG
              " " HEATH " --species seagull --pixels 64 -o b.svg && cmp a.svg b.svg")
            .status == 0);
}

Test(terrain_commands, an_unreachable_goal_is_a_result)
{
    write_bytes("a.mcb",
                terrain_bundle_bytes(HEATH_KEYS "zones = ({ name = \"<camp>\"; at = [1300, 1200];"
                                                "radius = 40; open = true; });"));
    const Outcome islet = shell("muster route a.mcb 420,380 1790,1780 --format json");
    cr_expect(islet.status == 0);
    expect_contains(islet.out, "\"time\":null");
    expect_text(shell("muster route a.mcb 420,380 10,10").out,
                "There is no route. 10,10 is in the sea.\n");
    expect_contains(shell("muster route a.mcb 420,380 '<camp>'").out, "The walk takes");
    expect_contains(shell("muster route a.mcb 420,380 '<camp>' --off '<camp>'").out,
                    "There is no route");
    expect_refusal("muster route a.mcb 420,380 200420,380", 2, "is off the terrain");

    cr_assert(shell("muster plot a.mcb --from 420,380 --to '<camp>' --pixels 64 -o a.svg").status ==
              0);
    expect_contains(read_file("a.svg").start, "&lt;camp&gt;");
    expect_lacks(read_file("a.svg").start, "<camp>");
}

static double west_sea(const void *context, uint32_t x, uint32_t y)
{
    (void)context;
    (void)y;
    return x < 20 ? -30 : 30;
}

Test(terrain_commands, a_habitat_has_whole_counts_for_the_weather_given)
{
    write_grid("a.asc", 80, 40, west_sea, NULL);
    write_files(
        in_species("maxCircleCount = \"(meadow > 0.5) * (3.9 - 2 * rain) * (1 - night)\";"));
    const char *plot = "muster plot config.cpp a.asc --species Rabbit_F --pixels 80 -o a.svg";
    shell(plot);
    expect_contains(read_file("a.svg").start, ">3, on 24 ha<");
    shell(text_of("%s --set rain=1", plot));
    expect_contains(read_file("a.svg").start, ">1, on 24 ha<");
    expect_contains(shell(text_of("%s --set night=1", plot)).err, "no place on this terrain");
}

Test(terrain_commands, plot_names_what_is_wrong_with_its_options)
{
    const char *plot = "muster plot -o out.svg " HEATH;
    expect_refusal(text_of("%s --species Rabbit_F", plot), 2, "name the config");
    expect_refusal(text_of("%s %s --species Rabit_F", plot, CONFIG), 2, "did you mean 'Rabbit_F'");
    expect_refusal(text_of("%s %s --species Seagull --set nihgt=1", plot, CONFIG), 2,
                   "did you mean 'night'");
    expect_refusal(text_of("%s --set night=1", plot), 2, "need --species");
    expect_refusal(text_of("%s --from 1,1", plot), 2, "both --from and --to");
    expect_refusal(text_of("%s --pixels 0", plot), 2, "--pixels takes");
    expect_refusal("muster plot -o out.svg --species Seagull " CONFIG, 2,
                   "there is no terrain here");
}

typedef struct {
    uint32_t width, height;
    Rgb west, east;
} Glance;

static bool note_size(void *context, uint32_t width, uint32_t height)
{
    *(Glance *)context = (Glance){width, .height = height};
    return true;
}

static void note_edges(void *context, const ImageRow *row)
{
    Glance *glance = context;
    glance->west = row->pixels[0];
    glance->east = row->pixels[glance->width - 1];
}

Test(terrain_commands, relief_has_blue_sea_and_the_terrains_proportions)
{
    write_grid("a.asc", 80, 40, west_sea, NULL);
    cr_assert(shell("muster plot a.asc --pixels 100 -o a.png").status == 0);
    muster_bundle *bundle = loaded_terrain("heightmap = \"a.asc\";");
    Buffer png = {.memory = test_arena()->memory};
    relief_png(&png, muster_bundle_terrain(bundle), 100);
    cr_expect(str_equal(buffer_text(&png), read_file("a.png")));

    Glance seen = {0};
    cr_assert(
        !image_read(test_arena(), buffer_text(&png), &(ImageSink){&seen, note_size, note_edges}));
    cr_expect(seen.width == 100 && seen.height == 50);
    cr_expect(seen.west.blue > seen.west.red && seen.east.blue < seen.east.red);
    buffer_free(&png);
    muster_bundle_free(bundle);

    svg_image(&png, (SvgRect){0}, "png", STR("\xFB\xFF?a"));
    expect_contains(buffer_finish(&png, test_arena()).start, "'data:image/png;base64,+/8/YQ=='");
}
