#include "compile/maps/portals/clusters.h"
#include "tests/support/configs.h"

SUITE(map_rules);

#define CASES SOURCE_FOLDER "/tests/data/maps/"

#define WITHOUT_NOTES .overrides.lowest = SEVERITY_WARNING
#define WITH_SHADERS .overrides.shaders = STRINGS(CASES "cases.shader")

// Without the family's name.
static void as_map_rules(Buffer *out, const Diagnostic *diagnostic)
{
    const Str name = str_from(diagnostic_rule_name(diagnostic));
    buffer_format(out, "%s ",
                  name.start + (str_starts_with(name, STR("map/")) ? strlen("map/") : 0));
}

static const char *rules_in(const char *path)
{
    return checked(as_map_rules, .paths = STRINGS(path), WITHOUT_NOTES);
}

static const char *rules_with_shaders(const char *path)
{
    return checked(as_map_rules, .paths = STRINGS(path), WITHOUT_NOTES, WITH_SHADERS);
}

static const char *in_compiled(const char *name)
{
    return rules_in(text_of(CASES "compiled/%s.bsp", name));
}

static const char *said_of(const char *name)
{
    return checked(as_messages, .paths = STRINGS(text_of(CASES "compiled/%s.bsp", name)),
                   WITHOUT_NOTES);
}

static void copy_case(const char *name)
{
    cr_assert(shell(text_of("cp '" CASES "%s.map' a.map && cp '" CASES "compiled/%s.bsp' a.bsp && "
                            "cp '" CASES "compiled/%s.aas' a.aas",
                            name, name, name))
                  .status == 0);
}

// A box from "x0 y0 z0 x1 y1 z1 shader".
static const char *box(const char *text)
{
    long v[6];
    char *rest = (char *)text;
    for (size_t i = 0; i < COUNT_OF(v); i++) v[i] = strtol(rest, &rest, 10);
    static const int corners[6][9] = {{0, 1, 2, 3, 1, 2, 3, 4, 2}, {3, 4, 5, 3, 1, 5, 0, 1, 5},
                                      {0, 1, 2, 0, 1, 5, 3, 1, 5}, {3, 1, 2, 3, 1, 5, 3, 4, 5},
                                      {3, 4, 2, 3, 4, 5, 0, 4, 5}, {0, 4, 2, 0, 4, 5, 0, 1, 5}};
    const char *brush = "{\n";
    for (size_t face = 0; face < 6; face++) {
        for (const int *c = corners[face]; c < corners[face] + 9; c += 3)
            brush = text_of("%s( %ld %ld %ld ) ", brush, v[c[0]], v[c[1]], v[c[2]]);
        brush = text_of("%s%s 0 0 0 1 1\n", brush, rest);
    }
    return text_of("%s}\n", brush);
}

// Two rooms from x -512 to 528 and y -256 to 256, with these entities more. ' stands for ", and
// [x0 y0 z0 x1 y1 z1 shader] for a brush.
static const char *with_entities(const char *entities)
{
    Buffer text = {.memory = test_arena()->memory};
    buffer_append(&text, read_file(CASES "good_portal.map"));
    for (Str rest = str_from(entities); rest.length > 0;) {
        const Str plain = str_cut(&rest, '[');
        for (size_t i = 0; i < plain.length; i++) {
            const char c = plain.start[i];
            buffer_format(&text, c == '{' || c == '}' ? "\n%c\n" : "%c", c == '\'' ? '"' : c);
        }
        if (rest.length > 0)
            buffer_format(&text, "\n%s", box(arena_string(test_arena(), str_cut(&rest, ']'))));
    }
    write_file("a.map", buffer_finish(&text, test_arena()).start);
    return rules_with_shaders("a.map");
}

Test(map_rules, each_compiled_case_breaks_just_its_rules)
{
    expect_cases(
        in_compiled, {"good_portal", ""}, {"no_portal", ""}, {"good_areaportal", ""},
        {"good_teleporter", ""}, {"good_push", ""}, {"good_botroam_camp", ""}, {"good_lava", ""},
        {"thick", ""}, {"thin", ""}, {"gap_narrow", ""}, {"non_axial", ""},
        {"gap_wide", "portal-dropped portal-not-enclosed"}, {"mismatched", ""},
        {"second_doorway", "portal-incomplete"}, {"three_clusters", "portal-three-clusters"},
        {"areaportal_overlap", "portal-redundant"}, {"botroam_no_weight", "botroam-weight"},
        {"camp_near_wall", "camp-near-surface"}, {"item_in_solid", "item-in-solid"},
        {"item_suspended", "suspended-item"}, {"lava_no_nodrop", "hazard-without-nodrop"},
        {"teleporter_no_dest", "missing-target"}, {"push_no_target", "missing-target"},
        {"gametype_func_static", "gametype-brush"});
}

Test(map_rules, a_dropped_portal_gets_its_cause)
{
    expect_contains(said_of("teleporter_across"),
                    "trigger_teleport (entity 5, at -496 0 48) leads to 256 128 24");
    expect_contains(said_of("push_across"), "is dropped: trigger_push (entity 5");
    expect_contains(said_of("hatch"), "it is a hatch");
    expect_contains(said_of("junction"), "a third cluster");
    expect_contains(said_of("second_doorway_step"), "through an opening at 8 144 24");
    expect_contains(said_of("second_doorway"), "a portal of its own at 8 200");
    expect_contains(said_of("junction"), "128 units thick, and not 16; it does not work");
}

static const char *with_notes(const char *options)
{
    return shell(text_of("muster check --notes --format gcc --ignore map/unoptimised-aas %s",
                         options))
        .out;
}

Test(map_rules, the_shape_of_a_portal_that_works_is_a_note)
{
    static const char *const cases[][2] = {
        {"thick", "[map/portal-thickness]"},
        {"thin", "8 units thick, and not 16; it works all the same"},
        {"gap_narrow", "[map/portal-not-enclosed]"},
        {"non_axial", "[map/portal-not-axial]"},
        {"mismatched", "[map/portal-mismatched]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *said = with_notes(text_of("'" CASES "compiled/%s.bsp'", cases[i][0]));
        expect_contains(said, "note: clusterportal");
        expect_contains(said, cases[i][1]);
    }
    write_bytes("a.map", read_file(CASES "thin.map"));
    expect_contains(with_notes("a.map"), "note: clusterportal");
    cr_expect(shell("muster check --strict a.map").status == 0);
}

Test(map_rules, a_level_in_the_settings_holds_for_a_portal_that_works)
{
    copy_case("thin");
    write_file("muster.conf", "rules = { warning = [\"map/portal-thickness\"]; };");
    expect_contains(with_notes("a.bsp"), "warning: clusterportal");
    write_file("muster.conf", "rules = { error = [\"map\"]; };");
    expect_contains(with_notes("a.bsp"), "error: clusterportal");
    write_file("muster.conf", "rules = { off = [\"map/portal-thickness\"]; };");
    expect_lacks(with_notes("a.bsp"), "clusterportal");
}

Test(map_rules, what_hid_the_warning_about_a_shape_hides_the_note)
{
    write_bytes("a.map", read_file(CASES "thin.map"));
    write_file("muster.conf", "rules = { warning = [\"map/portal-thickness\"]; };");
    cr_assert(shell("muster check a.map --write-baseline old && rm muster.conf").status == 0);
    expect_lacks(with_notes("a.map --baseline old"), "clusterportal");
    cr_assert(shell("muster check a.map --write-baseline new").status == 0);
    expect_lacks(read_file("new").start, "portal-thickness");

    write_file("b.map", text_of("// muster: ignore-file map/portal-thickness\n%s",
                                read_file("a.map").start));
    expect_lacks(with_notes("b.map"), "portal-thickness");
}

Test(map_rules, with_the_source_at_hand_each_finding_is_there_and_once)
{
    copy_case("teleporter_across");
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("."),
                        .overrides.ignored = STRINGS("map/unoptimised-aas")),
                "map/portal-dropped@a.map:86");
    expect_contains(shell("muster check .").out, "a.map:116");
    copy_case("item_in_solid");
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("."),
                        .overrides.ignored = STRINGS("map/unoptimised-aas")),
                "map/item-in-solid@a.map:125");
}

Test(map_rules, the_way_round_goes_into_point_files)
{
    copy_case("second_doorway_step");
    shell("muster check a.bsp --point-files new");
    expect_text(read_file("new/a.lin").start, read_file("new/a.8_0_64.lin").start);
    Box seen = EMPTY_BOX;
    for (Str lines = read_file("new/a.lin"); lines.length > 0;) {
        char *at = (char *)str_cut(&lines, '\n').start;
        Vec3 point;
        point.x = strtod(at, &at);
        point.y = strtod(at, &at);
        point.z = strtod(at, &at);
        cr_expect(*at == '\n');
        seen = box_including(seen, point);
    }
    cr_expect(seen.low.x < 0 && seen.high.x > 16 && seen.high.y > 112,
              "it passes the other doorway");
}

Test(map_rules, an_aas_must_be_there_and_be_for_this_bsp)
{
    copy_case("good_portal");
    shell("rm a.map; cp '" CASES "compiled/thin.aas' a.aas");
    expect_text(rules_in("a.bsp"), "stale-aas");
    shell("rm a.aas");
    expect_text(rules_in("a.bsp"), "no-aas");
}

#define PAD(target)                                                                     \
    "{'classname' 'trigger_push' 'target' 'up' [-288 -32 0 -224 32 16 common/trigger]}" \
    "{'classname' 'target_position' 'targetname' 'up' 'origin' '" target "'}"
#define TELEPORTER \
    "{'classname' 'trigger_teleport' 'target' 'out' [-512 -32 0 -480 32 96 common/trigger]}"
#define EXIT(keys) "{'classname' 'misc_teleporter_dest' 'targetname' 'out' " keys "}"
#define MULTIPLE(keys) \
    "{'classname' 'trigger_multiple' " keys " [-512 -32 0 -480 32 96 common/trigger]}"

Test(map_rules, triggers_are_judged_as_bspc_links_them)
{
    expect_cases(
        with_entities, {PAD("-256 96 128"), ""}, {PAD("-256 96 8"), "push-without-height"},
        {PAD("-256 200 128") "{'classname' 'func_static' [-288 -32 80 -224 32 96 a/b]}",
         "push-start-solid"},
        {TELEPORTER EXIT("'origin' '-192 128 24'"), ""},
        {TELEPORTER EXIT("'origin' '-192 128 8'"), "bad-destination"},
        {TELEPORTER EXIT(""), "bad-destination"},
        {TELEPORTER EXIT(
             "'origin' '-192 0 96' 'angle' '90'") "{'classname' 'func_group' "
                                                  "[-256 128 0 -128 256 16 liquids/lavahell][-256 "
                                                  "128 0 -128 256 16 common/nodrop]}",
         "teleport-into-hazard"},
        {TELEPORTER "{'classname' 'target_position' 'targetname' 'OUT' 'origin' '-192 128 24'}",
         "target-case"},
        {MULTIPLE(""), "idle-trigger"},
        {"{'classname' 'target_teleporter' 'targetname' 'spare'}", ""},
        {MULTIPLE("'target' 't'") "{'classname' 'target_teleporter' 'targetname' 't'}",
         "missing-target"},
        {"{'classname' 'func_plat'}", "missing-model"});
}

Test(map_rules, items_and_hazards)
{
    expect_cases(
        with_entities, {"{'classname' 'item_quad' 'origin' '-100 100 15'}", ""},
        {"{'classname' 'item_quad' 'origin' '-100 100 8'}", "item-in-solid"},
        {"{'classname' 'item_quad' 'origin' '-100 100 8' 'spawnflags' '1'}", ""},
        {"{'classname' 'item_quad' 'origin' '-256 96 140' 'spawnflags' '1'}", "suspended-item"},
        {"{'classname' 'item_quad' 'origin' '-256 96 140' 'spawnflags' '1' 'notbot' '1'}", ""},
        {"{'classname' 'item_quad' 'origin' '-256 96 140' 'spawnflags' '1'}" PAD("-256 96 128"),
         ""},
        {"{'classname' 'item_botroam' 'origin' '-100 100 32' 'weight' '500'}", "botroam-weight"},
        {"{'classname' 'trigger_hurt' 'dmg' '5' [100 200 0 164 256 8 common/trigger]}", ""},
        {"{'classname' 'trigger_hurt' 'dmg' '999' [100 200 0 164 256 8 common/trigger]"
         "[164 200 0 228 256 8 common/trigger]}",
         "hazard-without-nodrop"},
        {"{'classname' 'func_static' 'notteam' '0' [100 200 0 164 256 8 a/b]}", ""},
        {"{'classname' 'func_group' [100 200 0 164 256 0 a/b]}", "bad-brush"},
        {"{'classname' 'func_group' [70000 0 0 70016 16 16 a/b]}", "out-of-bounds"});
}

Test(map_rules, an_unknown_shader_is_no_ground_for_in_solid)
{
    write_file("a.map", read_file(CASES "item_in_solid.map").start);
    const Outcome outcome = shell("muster check a.map");
    expect_text(outcome.out, "");
    expect_contains(outcome.err, "Not checked");
    expect_contains(shell("muster check a.map --shaders '" CASES "cases.shader'").out,
                    "error[map/item-in-solid]");
    expect_contains(
        shell("sed s,base_wall/concrete,common/caulk, a.map > b.map; muster check b.map").out,
        "error[map/item-in-solid]");
}

// The first brush of good_portal.map is part of its hull.
static const char *with_first_brush(const char *edit)
{
    shell(text_of("awk '/^\\(/ && ++face <= 6 { %s } 1' '" CASES "good_portal.map' > a.map", edit));
    return rules_with_shaders("a.map");
}

Test(map_rules, a_brush_with_mixed_faces_is_no_leak)
{
    expect_cases(with_first_brush, {"if (face == 6) $16 = \"common/nodraw\"", ""},
                 {"if (face == 1) $16 = \"common/nodraw\"", ""},
                 {"if (face == 2) $16 = \"liquids/lavahell\"", ""},
                 {"$16 = \"common/nodraw\"", "leak"});
}

// A wall at x = 256 with a doorway in it, and armour behind it.
#define VAULT                                                                                   \
    "{'classname' 'func_group' [256 -256 0 272 -64 256 a/b][256 64 0 272 256 256 a/b][256 -64 " \
    "128 272 64 256 a/b]}{'classname' 'item_armor_body' 'origin' '440 0 24'}"
#define DOOR(keys) VAULT "{'classname' 'func_door' " keys " [260 -64 0 268 64 128 a/b]}"
#define NAMED_DOOR DOOR("'targetname' 'd'")
#define SWITCH(class, keys, x0, x1) \
    "{'classname' '" class "' " keys " [" x0 " 248 24 " x1 " 256 56 a/b]}"
#define BUTTON_BEFORE(keys) SWITCH("func_button", keys, "100", "132")
#define BUTTON_BEHIND(keys) SWITCH("func_button", keys, "400", "432")

// How often the armour is reported, once all else has been moved out of the vault.
static const char *behind_door(const char *entities)
{
    with_entities(entities);
    shell("sed -i 's/\"416 /\"200 /' a.map");
    Str lines =
        str_from(checked(as_messages, .paths = STRINGS("a.map"), WITHOUT_NOTES, WITH_SHADERS));
    size_t count = 0;
    while (lines.length > 0) {
        const Str line = str_cut(&lines, '\n');
        count += str_find(line, STR("item_armor_body")) && str_find(line, STR("behind func_door"));
    }
    return text_of("%zu", count);
}

Test(map_rules, an_item_behind_a_door_that_bots_cannot_open_is_out_of_reach)
{
    expect_cases(
        behind_door, {DOOR(""), "0"}, {NAMED_DOOR, "1"},
        {NAMED_DOOR BUTTON_BEHIND("'target' 'd'"), "1"},
        {NAMED_DOOR BUTTON_BEFORE("'target' 'd'"), "0"},
        {NAMED_DOOR BUTTON_BEFORE("'target' 'other'"), "1"},
        {NAMED_DOOR SWITCH("trigger_multiple", "'target' 'd'", "100", "132"), "0"},
        {NAMED_DOOR SWITCH("trigger_multiple", "'target' 'd'", "400", "432"), "1"},
        {NAMED_DOOR BUTTON_BEFORE(
             "'target' 'r'") "{'classname' 'target_relay' 'targetname' 'r' 'target' 'd'}",
         "0"},
        {NAMED_DOOR BUTTON_BEHIND(
             "'target' 'r'") "{'classname' 'target_relay' 'targetname' 'r' 'target' 'd'}",
         "1"},
        {NAMED_DOOR "{'classname' 'func_timer' 'target' 'd'}", "0"},
        {DOOR("'targetname' 'd' 'health' '1'"), "0"},
        {DOOR("'targetname' 'd' 'spawnflags' '1'"), "0"},
        {VAULT "{'classname' 'func_door' 'targetname' 'd' [260 -64 0 268 64 16 a/b]}", "0"},
        {VAULT "{'classname' 'func_door' 'targetname' 'd' 'team' 't' [260 -64 0 268 0 128 "
               "a/b]}{'classname' 'func_door' 'team' 't' [260 0 0 268 64 128 a/b]}",
         "1"});
}

Test(map_rules, inspect_lists_clusters_and_portals)
{
    copy_case("teleporter_across");
    expect_contains(shell("muster inspect . | tr -s ' '").out,
                    "entity 0, brush 9 8 0 64 dropped a teleporter from");
    copy_case("good_portal");
    expect_contains(shell("muster inspect --format json a.bsp | tr -d '\"'").out,
                    "areas:6,reachabilities:4,portals:1,clusters:2");
}

Test(map_rules, clustering_again_gives_what_bspc_stored)
{
    size_t portals = 0;
    for (Str paths = str_from(shell("ls '" CASES "'compiled/*.aas").out); paths.length > 0;) {
        const char *path = arena_string(test_arena(), str_cut(&paths, '\n'));
        Aas aas;
        AreaGraph graph;
        Clustering again;
        cr_assert(!aas_read(test_arena(), read_file(path), &aas) &&
                  area_graph_build(test_arena(), &aas, &graph));
        cr_assert(
            cluster_areas(test_arena(), &graph, (ClusterRules){.travel = ALL_TRAVEL}, &again));
        cr_expect(again.cluster_count + 1 == aas.cluster_count, "%s", path);
        for (size_t i = 1; i < aas.area_count; i++) {
            const int32_t stored = aas.areas[i].cluster;
            portals += stored < 0;
            cr_expect(stored < 0 ? again.fates[i] == FATE_PORTAL
                                 : again.clusters[i] == (uint32_t)stored,
                      "%s, area %zu", path, i);
        }
    }
    cr_expect(portals > 20);
}
