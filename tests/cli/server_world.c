// The world of a mission, through the commands that use it.
#include "parser/terrain/image.h"
#include "tests/support/patrols.h"
#include "tests/support/support.h"

SUITE(server_world);

#define MISSION "s/mpmissions/m/"
#define SETTINGS MISSION "expansion/settings/"
#define IN_GAS "'Waypoints': [[1000, 0, 1000]]"
#define OBJECT(class) \
    "'ObjectClassName': '" class "', 'Waypoints': [[0, 0, 10]], 'Behaviour': 'HALT'"

static void write_patrols(const char *patrols)
{
    write_file(SETTINGS "AIPatrolSettings.json", patrol_settings("", "", patrols));
}

static void write_area(const char *type)
{
    write_file(MISSION "cfgEffectArea.json",
               json_of(text_of("{'Areas': [{'AreaName': 'Works', 'Type': '%s', 'Data': {'Pos': "
                               "[1010, 0, 1000], 'Radius': 100}}]}",
                               type)));
}

static const char *event(const char *name, const char *values, const char *children)
{
    return text_of("<event name='%s'>%s<children>%s</children></event>", name, values, children);
}

static void write_events(const char *events)
{
    write_file(MISSION "db/events.xml", text_of("<events>%s</events>", events));
}

#define THREE "<nominal>3</nominal><active>1</active>"

// A patrol in gas, wrecks at three of four places, and two barns, of which one is in gas.
static void write_whole_mission(void)
{
    write_patrols("'Name': 'Ferry <1>', " IN_GAS
                  ";;" OBJECT("Wreck_UH1Y") ";;" OBJECT("Land_Barn"));
    write_area("ContaminatedArea_Static");
    write_events(event("Crash", THREE, "<child type='Wreck_UH1Y'/>"));
    write_file(MISSION "cfgeventspawns.xml",
               "<a><event name='Crash'><pos x='100' z='200'/><pos x='300' z='200' a='-1'/></event>"
               "<event name='Crash'><pos x='500' z='200'/><pos x='700' z='200'/></event></a>");
    write_file(MISSION "mapgrouppos.xml",
               "<map><group name='land_barn' pos='50 7 60' rpy='0 0 90'/><group name='Land_Shed' "
               "pos='1 1 1'/><group name='Land_Barn' pos='1000 7 1000'/></map>");
    write_file(
        SETTINGS "SafeZoneSettings.json",
        json_of("{'Enabled': 1, 'CircleZones': [{'Center': [1500, 0, 500], 'Radius': 200}], "
                "'PolygonZones': [{'Positions': [[0, 0, 2000], [600, 0, 2000], [0, 0, 1400]]}]}"));
}

static const char *findings(void)
{
    return shell("muster check s --format gcc --select patrol/dangerous-start,mission").out;
}

static const char *objects(const char *options)
{
    return shell(text_of("muster run s --duration 1 %s | sed -n 's/.*the map has //p'", options))
        .out;
}

Test(server_world, a_start_in_danger_is_a_warning_and_never_spawns)
{
    static const char *const types[] = {"ContaminatedArea_Static", "GeyserArea", "HotSpringArea",
                                        "VolcanicArea"};
    write_patrols(IN_GAS);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        write_area(types[i]);
        expect_contains(findings(), "area 'Works', so it never spawns");
        expect_contains(shell("muster run s --duration 30 --format json").out,
                        json_of("'spawns':0,'leaves':0,'wipe_outs':0,'up':0,"));
    }
    expect_contains(shell("muster run s --format json").out,
                    json_of("'down':{'dangerous_area':1}"));
    expect_contains(shell("cd " SETTINGS " && muster check AIPatrolSettings.json").out, "'Works'");
    write_area("SpookyArea");
    expect_text(findings(), "");
    write_file(SETTINGS "AILocationSettings.json",
               json_of("{'NoGoAreas': [{'Position': [1000, 0, 990], 'Radius': 20}]}"));
    expect_contains(findings(), "warning: the patrol starts in a no-go area");
}

Test(server_world, a_start_that_the_mod_takes_is_left_alone)
{
    static const char *const patrols[] = {IN_GAS ", 'CanSpawnInContaminatedArea': 1",
                                          "'Waypoints': [[909, 0, 1000], [1000, 0, 1000]]",
                                          "'Waypoints': [[1000, 1000, 5000]]",
                                          IN_GAS ", 'MinSpreadRadius': 200, 'MaxSpreadRadius': 300",
                                          "'Waypoints': [[1500, 0, 500]]"}; // in a safe zone
    write_whole_mission();
    for (size_t i = 0; i < COUNT_OF(patrols); i++) {
        write_patrols(patrols[i]);
        expect_text(findings(), "");
        expect_contains(shell("muster run s --duration 30 --events -").out, "patrol-spawn");
    }
}

Test(server_world, never_is_said_only_if_it_is_certain)
{
    write_area("ContaminatedArea_Static");
    write_patrols(IN_GAS ", 'MaxSpreadRadius': 95");
    expect_contains(findings(), "only if its spread");
    write_patrols(
        "'UseRandomWaypointAsStartPoint': 1, 'Waypoints': [[10, 0, 10], [1000, 0, 1000]]");
    expect_contains(findings(), "can start in the contaminated area 'Works', and then does not "
                                "spawn; 1 of its 2 waypoints is in danger");
    write_file(SETTINGS "AIPatrolSettings.json", patrol_settings("'m_Version': 30", "", IN_GAS));
    expect_contains(findings(), "so with the current mod it never spawns");
    write_patrols(IN_GAS ", 'Chance': 0");
    expect_text(findings(), "");
}

Test(server_world, objects_stand_where_the_mission_has_them)
{
    write_whole_mission();
    expect_text(objects(""), "3 of Wreck_UH1Y (events.xml)\n2 of Land_Barn (mapgrouppos.xml)\n");
    const char *places = "muster run s --duration 30 --events - --seed $s | sed 's/.*\"x\"://'";
    expect_text(shell(text_of("for s in 1 2 3 4 5 6; do %s; done | sort -u", places)).out,
                json_of("100,'y':210}\n300,'y':210}\n500,'y':210}\n60,'y':60}\n700,'y':210}\n"));
    expect_text(shell(text_of("s=1; %s | sort -u | wc -l", places)).out, "4\n"); // a barn is in gas
    expect_text(objects("--objects Land_Barn=5"),
                "3 of Wreck_UH1Y (events.xml)\n5 of Land_Barn (--objects)\n");
    expect_text(objects("--objects 2"), "2 of each of the 2 classes of object (--objects)\n");
}

Test(server_world, an_event_shares_its_nominal_among_its_children)
{
    static const char *const cases[][2] = {
        {THREE, "2 1"},
        {"<nominal>9</nominal><active>1</active><limit>child</limit>", "7 2"},
        {"<nominal>99</nominal><active>1</active><limit>mixed</limit>", "8 2"},
        {"<nominal>3</nominal><active>0</active>", "0 0"},
        {"<nominal>0</nominal><min>2</min><active>1</active><limit>child</limit>", "0 0"},
        {"<nominal>0</nominal><min>2</min><active>1</active><limit>parent</limit>", "1 1"}};
    write_patrols(OBJECT("A") ";;" OBJECT("B"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_events(event("E", cases[i][0], "<child type='A' max='8'/><child type='B' max='2'/>"));
        expect_text(objects(""), text_of("%c of A (events.xml)\n%c of B (events.xml)\n",
                                         cases[i][1][0], cases[i][1][2]));
    }
}

Test(server_world, only_a_class_that_nothing_else_brings_is_known_to_be_absent)
{
    write_patrols(
        OBJECT("Wreck_UH1Y") ";;" OBJECT("Land_Tower") ";;" OBJECT("ContaminatedArea_Static"));
    write_area("ContaminatedArea_Static");
    write_events("");
    write_file(MISSION "mapgrouppos.xml", "<map/>");
    expect_text(objects(""), "0 of Wreck_UH1Y (events.xml)\n1 of Land_Tower (--objects)\n"
                             "1 of ContaminatedArea_Static (cfgeffectarea.json)\n");
}

Test(server_world, custom_events_override_and_places_bound_the_count)
{
    write_whole_mission();
    write_file(MISSION "cfgeconomycore.xml",
               "<a><ce folder='own\\ce'><file name='E.xml' type='events'/></ce></a>");
    write_file(MISSION "own/ce/e.xml", "<a><event name='Crash'><nominal>9</nominal></event></a>");
    expect_contains(objects(""), "4 of Wreck_UH1Y");
}

Test(server_world, a_bundle_runs_as_its_source_does)
{
    write_whole_mission();
    cr_assert(shell("muster compile s -o s.mcb").status == 0);
    static const char *const options[] = {"--events - --seed 3", "--format json"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        expect_text(shell(text_of("muster run s.mcb --duration 30 %s", options[i])).out,
                    shell(text_of("muster run s --duration 30 %s", options[i])).out);
    }
    expect_contains(shell("muster inspect s.mcb").out, "their world: 3 areas, and 6 places");
    cr_expect(
        shell("muster plot s -o a.png --pixels 64 && muster plot s.mcb -o b.png --pixels 64 && "
              "cmp a.png b.png")
            .status == 0);
}

Test(server_world, a_scenario_has_the_objects_unless_it_lists_its_own)
{
    write_whole_mission();
    const char *line = "muster run a.scenario --events - | grep -c patrol-spawn";
    write_file("a.scenario", "load = [\"s\"]; duration = 30; players = ({ count = 1; });");
    expect_text(shell(line).out, "4\n");
    write_file("a.scenario",
               "load = [\"s\"]; duration = 30; players = ({ count = 1; }); objects = ();");
    expect_text(shell(line).out, "0\n");
}

Test(server_world, limits_do_not_trust_the_counts)
{
    write_whole_mission();
    expect_text(shell("muster limits s --format json").out,
                shell("cp " SETTINGS
                      "AIPatrolSettings.json . && muster limits AIPatrolSettings.json "
                      "--format json")
                    .out);
}

Test(server_world, a_broken_file_is_one_message_and_the_rest_is_done)
{
    static const char *const texts[] = {
        "<events><event></events>", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>", "\x01\x02",
        "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"};
    write_whole_mission();
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_file(MISSION "db/events.xml", texts[i]);
        expect_text(shell("muster check s --format gcc | grep -c events.xml").out, "1\n");
        expect_contains(findings(), "patrol/dangerous-start");
        const Outcome run = shell("muster run s --duration 1");
        cr_expect(run.status == 0);
        expect_contains(run.err, "this leaves out 's/mpmissions/m/db/events.xml'");
        expect_contains(run.out, "1 of Wreck_UH1Y (--objects)\n  - the map has 2 of Land_Barn");
    }
    write_file(MISSION "cfgEffectArea.json", "{\"Areas\": [");
    expect_contains(shell("muster check s 2>&1").out, "Not checked: which patrols start in danger");
}

// Pictures

static const char *plotted(const char *options)
{
    cr_assert(shell(text_of("muster plot s %s -o a.svg", options)).status == 0);
    return read_file("a.svg").start;
}

Test(server_world, the_plot_has_a_legend_names_and_coordinates)
{
    write_whole_mission();
    const char *svg = plotted("");
    static const char *const parts[] = {"gas (1)",
                                        "safe zone (2)",
                                        "no spawn there (1)",
                                        "a patrol (2)",
                                        "object (4)",
                                        ">Ferry &lt;1&gt;<",
                                        ">1000<",
                                        "Works: gas at x 1010, z 1000"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) expect_contains(svg, parts[i]);
    svg = plotted("--region 1400,400,1600,600");
    expect_contains(svg, "safe zone (1)");
    expect_contains(svg, "1 patrol outside the picture");
    expect_lacks(svg, "gas (");
}

enum { SIDE = 200 };
static Rgb pixels[SIDE][SIDE];

static bool expect_size(void *context, uint32_t width, uint32_t height)
{
    (void)context;
    cr_assert(width == SIDE && height == SIDE);
    return true;
}

static void keep_row(void *context, const ImageRow *row)
{
    (void)context;
    memcpy(pixels[row->y], row->pixels, sizeof *pixels);
}

Test(server_world, a_png_has_each_thing_in_its_place_over_the_picture)
{
    write_whole_mission();
    Buffer png = {.memory = test_arena()->memory};
    png_put(&png, (Rgb[]){{0, 0, 0}, {255, 0, 0}, {0, 0, 0}, {0, 0, 255}}, 2, 2);
    write_bytes("map.png", buffer_finish(&png, test_arena()));
    cr_assert(shell("muster plot s --picture map.png --size 2000 --pixels 200 -o a.png").status ==
              0);
    cr_assert(!image_read(test_arena(), read_file("a.png"),
                          &(ImageSink){.begin = expect_size, .row = keep_row}));
    cr_expect(pixels[5][195].red > 120 && pixels[195][195].blue > 120, "north is up");
    cr_expect(pixels[10][10].green > pixels[10][80].green + 30, "the polygon is filled");
    cr_expect(pixels[150][150].green > pixels[150][190].green + 30, "and so is the circle");
    cr_expect(pixels[95][97].green > pixels[95][80].green + 60, "and the gas");

    expect_contains(plotted("--picture map.png --size 2000"), "href='data:image/png;base64,iVBOR");
    shell("muster run s --duration 20 --report a.html --picture map.png --size 2000");
    const char *page = read_file("a.html").start;
    expect_contains(page, "href='data:image/png;base64,iVBOR");
    expect_contains(page, "d='M910 -1000A100 100 0 0 0 1110 -1000A");
    expect_contains(page, json_of("{'name':'safe zone'"));
}

Test(server_world, what_cannot_be_drawn_is_refused)
{
    static const char *const cases[][2] = {
        {"plot s --picture a.jpg -o a.svg", "as in --size 15360"},
        {"plot s --picture a.jpg --size 9 -o a.png", "over a PNG or a BMP"},
        {"plot s --picture no.png --size 9 -o a.svg", "cannot read 'no.png'"},
        {"plot s --picture " MISSION "mapgrouppos.xml --size 9 -o a.svg", "it is not a PNG"},
        {"plot s --region 1,2,1,9 -o a.svg", "two opposite corners"},
        {"plot s --region 1,2,3 -o a.svg", "two opposite corners"},
        {"plot s --portal 3 -o a.svg", "not for a server"},
        {"plot alone.json -o a.svg", "there is nothing to draw"},
        {"run s --picture a.jpg", "is for a --report"}};
    write_whole_mission();
    write_file("a.jpg", "\xff\xd8\xff\xe0");
    write_file("alone.json", patrol_settings("", "", OBJECT("A")));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = shell(text_of("muster %s", cases[i][0]));
        cr_expect(outcome.status == 2 && !file_exists("a.svg") && !file_exists("a.png"), "%s",
                  cases[i][0]);
        expect_contains(outcome.err, cases[i][1]);
    }
}
