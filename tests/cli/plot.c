#include "tests/support/support.h"

SUITE(plot);

#define CASES SOURCE_FOLDER "/tests/data/maps/"

static Outcome run_plot(const char *name, const char *options)
{
    return shell(text_of("muster plot '" CASES "compiled/%s.bsp' -o out.svg %s", name, options));
}

static const char *picture_of(const char *name, const char *options)
{
    const Outcome outcome = run_plot(name, options);
    cr_assert(outcome.status == 0, "%s", outcome.err);
    return read_file("out.svg").start;
}

static void copy_case(const char *name, const char *to)
{
    write_bytes(text_of("%s.bsp", to), read_file(text_of(CASES "compiled/%s.bsp", name)));
    write_bytes(text_of("%s.aas", to), read_file(text_of(CASES "compiled/%s.aas", name)));
}

Test(plot, a_working_portal_parts_two_colours)
{
    const char *svg = picture_of("good_portal", "");
    expect_contains(svg, "<title>good_portal</title>");
    expect_contains(svg, "2 clusters; 1 clusterportal, 0 dropped.");
    expect_contains(svg, "<path fill='#89cbf0'");
    expect_contains(svg, "<path fill='#eebc4d'");
    expect_contains(svg, "Brush n works (1)");
    expect_contains(svg, "<title>info_player_deathmatch at ");
    expect_contains(svg, ">200 units");
    expect_lacks(svg, "The way round");
    expect_text(picture_of("good_portal", ""), svg);
}

Test(plot, a_dropped_portal_has_its_cause_and_the_way_round)
{
    const char *svg = picture_of("teleporter_across", "");
    expect_contains(svg, "is dropped: a teleporter from -496 0 48</title>");
    expect_contains(svg, ">a teleporter from -496 0 48</text>");
    expect_contains(svg, "<title>The way round portal 0</title>");
    expect_contains(picture_of("hatch", ""), "it is a hatch");
    expect_contains(picture_of("gap_wide", ""), "an opening at");
}

Test(plot, a_portal_that_bspc_added_is_marked)
{
    const char *svg = picture_of("second_doorway", "");
    expect_contains(svg, "Added by bspc (1)");
    expect_contains(svg, "works, but needs bspc&#39;s own portal at");
}

Test(plot, portals_are_numbered_as_in_the_findings)
{
    copy_case("gap_wide", "a");
    write_bytes("a.map", read_file(CASES "gap_wide.map"));
    const char *finding = strstr(shell("muster check .").out, "clusterportal (entity 0, brush ");
    cr_assert(finding != NULL);
    const long brush = strtol(strstr(finding, "brush ") + strlen("brush "), NULL, 10);
    cr_assert(brush > 0);
    cr_assert(shell(text_of("muster plot . --portal %ld -o out.svg", brush)).status == 0);
    expect_contains(read_file("out.svg").start, text_of("<title>a, portal %ld</title>", brush));
    expect_contains(read_file("out.svg").start, text_of("<title>Clusterportal %ld at", brush));
}

Test(plot, heights_leave_out_other_floors_and_what_stands_on_them)
{
    const char *both = picture_of("hatch", "");
    expect_contains(both, "weapon_shotgun");
    expect_contains(both, "under a higher floor");
    const char *lower = picture_of("hatch", "--heights :-64");
    expect_contains(lower, "Floors with z up to -64.");
    expect_contains(lower, "item_armor_combat");
    expect_contains(lower, "In no cluster");
    expect_lacks(lower, "Cluster 1");
    expect_lacks(lower, "weapon_shotgun");
    expect_lacks(lower, "under a higher floor");
    expect_lacks(picture_of("hatch", "--heights 0:"), "item_armor_combat");
    expect_contains(run_plot("hatch", "--heights 5000:").err, "no floor is at those heights");
}

Test(plot, a_route_takes_the_time_that_the_route_command_gives)
{
    const char *const ends[] = {"info_player_deathmatch:1", "info_player_deathmatch:2"};
    const char *listed =
        shell(text_of("muster route '" CASES "compiled/good_portal.bsp' %s %s", ends[0], ends[1]))
            .out;
    const double seconds = strtod(strstr(listed, "takes ") + strlen("takes "), NULL);
    const char *options = text_of("--from %s --to %s", ends[0], ends[1]);
    expect_contains(picture_of("good_portal", options), text_of("Fastest route: %g s", seconds));
    expect_contains(picture_of("good_portal", text_of("%s --avoid walk", options)),
                    "There is no route");
}

Test(plot, areas_alone_can_be_drawn_and_stale_ones_are_named)
{
    copy_case("good_portal", "a");
    cr_assert(shell("cp a.aas b.aas && muster plot b.aas -o out.svg").status == 0);
    expect_contains(read_file("out.svg").start, "Cluster 2");
    write_bytes("a.bsp", read_file(CASES "compiled/thin.bsp"));
    cr_assert(shell("muster plot a.bsp -o out.svg").status == 0);
    expect_contains(read_file("out.svg").start, "the .aas was made for another .bsp");
}

static const char *yard_picture(const char *options)
{
    const Outcome outcome = shell(text_of(
        "muster plot '" SOURCE_FOLDER "/tests/data/plots/yard.map' -o out.svg %s", options));
    cr_assert(outcome.status == 0, "%s", outcome.err);
    return read_file("out.svg").start;
}

Test(plot, each_jump_pad_says_where_it_leads)
{
    const char *svg = yard_picture("");
    expect_contains(svg, "<title>Jump pad at 256 0 8 leads to 256 ");
    expect_contains(svg, "<title>Jump pad at -704 384 8 throws upwards, and bots steer to ");
    expect_contains(svg, "<title>Jump pad at -256 -384 8 throws into a hazard at ");
    expect_contains(svg, "<title>Jump pad at -256 128 8 leads nowhere</title>");
    expect_contains(svg, "no arrow if it lands close by (3)</text>");
    expect_contains(svg, ">To where a player lands</text>");
    expect_contains(svg, ">To where bots steer</text>");
    expect_contains(svg, ">Into a hazard, unless one steers</text>");
    expect_lacks(picture_of("good_portal", ""), "Jump pad");
}

Test(plot, teleporters_have_the_letter_of_their_exit)
{
    const char *svg = yard_picture("");
    expect_contains(svg, "<title>Teleporter at 640 0 48 leads to 900 -384 732</title>");
    expect_contains(svg, "<title>Teleporter at -400 -128 48 leads to 900 -384 732</title>");
    expect_contains(svg, "<title>Teleporter exit A at 900 -384 732</title>");
    expect_contains(svg, "<title>Teleporter at 900 0 48 leads to 0 0 32</title>");
    expect_contains(svg, "<title>Teleporter at 900 0 48 leads to -256 384 32</title>");
    expect_contains(svg, "<title>Teleporter at 640 -200 48 leads nowhere</title>");
    expect_contains(svg, ">Exit (3)</text>");

    const char *ground = yard_picture("--heights :64");
    expect_lacks(ground, "exit A");
    expect_contains(ground, "<title>Teleporter exit B at 0 0 32</title>");
    const char *tower = yard_picture("--heights 650:");
    expect_contains(tower, ">Exit (1)</text>");
    expect_lacks(tower, "Jump pad");
}

Test(plot, areas_alone_have_their_jump_pads_and_teleporters)
{
    write_bytes("a.aas", read_file(CASES "compiled/good_push.aas"));
    write_bytes("b.aas", read_file(CASES "compiled/good_teleporter.aas"));
    cr_assert(shell("muster plot a.aas -o a.svg && muster plot b.aas -o b.svg").status == 0);
    expect_contains(read_file("a.svg").start, "lands close by (1)");
    expect_contains(read_file("b.svg").start, "with that letter (1)");
}

Test(plot, what_is_out_of_reach_neither_hides_floors_nor_widens_the_picture)
{
    const char *svg = yard_picture("");
    expect_contains(svg, ">Out of reach; drawn under the other floors</text>");
    expect_lacks(svg, "under a higher floor");
    expect_lacks(svg, "weapon_railgun");
    expect_contains(svg, "item_quad");
    // The first that is painted is the backdrop.
    cr_expect(strstr(svg, "<path fill='#2a303a'") == strstr(svg, "<path fill='#"));
    expect_contains(yard_picture("--heights 610:620"), ">Out of reach;");
}

Test(plot, names_stay_text)
{
    copy_case("good_portal", "<b>&\"\x1b\xe9\xef\xbf\xbf");
    cr_assert(shell("muster plot . -o out.svg").status == 0);
    expect_contains(read_file("out.svg").start,
                    "<title>&lt;b&gt;&amp;&quot;\\x1b\\xe9&#xfffd;</title>");
}

Test(plot, a_mistake_is_named_and_leaves_the_old_picture)
{
    static const char *const mistakes[][2] = {
        {"--heights 12", "--heights takes LOW:HIGH"},
        {"--heights 9:1", "--heights takes LOW:HIGH"},
        {"--heights 1:1e999", "--heights takes LOW:HIGH"},
        {"--portal 999", "brush '999' is not a clusterportal"},
        {"--from 1", "both --from and --to"},
        {"--avoid walk", "both --from and --to"},
        {"--from 1 --to nowhere", "nowhere"},
        {"-o out.png", "drawn as SVG"},
        {"-o missing/out.svg", "cannot write"},
    };
    write_file("out.svg", "");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const Outcome outcome = run_plot("good_portal", mistakes[i][0]);
        cr_expect(outcome.status == 2, "%s", mistakes[i][0]);
        expect_contains(outcome.err, mistakes[i][1]);
    }
    expect_text(read_file("out.svg").start, "");

    copy_case("good_portal", "a");
    expect_contains(shell("muster plot a.bsp -o a.aas").err, "is not overwritten");
    cr_expect(shell("truncate -s 200 a.aas && muster plot a.bsp -o out.svg").status == 1);
}
