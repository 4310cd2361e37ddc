// Quick fixes, hovers, definitions, outlines and completion.
#include "tests/support/editor.h"

#include "lsp/rpc.h"

EDITOR_SUITE(lsp_answers);

#define AMBIENT "heath/ambient.hpp"
#define FERRY "two-addons/addons/fast_ferry/config.cpp"
#define SETTINGS "server/mpmissions/heath/expansion/settings/AIPatrolSettings.json"
#define PATROLS "AIPatrolSettings.json"

static void open_example(const char *path)
{
    cr_assert(shell("cp -r '" SOURCE_FOLDER "'/examples/* .").status == 0);
    editor_open(path);
}

// One field of each item, with a '|' after each.
static const char *each(const cJSON *list, const char *field)
{
    const char *text = "";
    for (const cJSON *item = list->child; item; item = item->next)
        text = text_of("%s%s|", text, string_at(item, field));
    return text;
}

static const cJSON *item_with(const cJSON *list, const char *field, const char *value)
{
    const cJSON *item = list->child;
    while (item && strcmp(string_at(item, field), value) != 0) item = item->next;
    cr_assert(item, "no '%s' among %s", value, each(list, field));
    return item;
}

// Quick fixes

static void take_action(const char *path, const char *place, const char *title)
{
    const cJSON *action = item_with(editor_ask("codeAction", path, place), "title", title);
    const cJSON *edits = member_at(action, "edit.changes")->child;
    expect_text(edits->string, uri_of(path));
    editor_apply(path, edits);
}

Test(lsp_answers, the_safe_fixes_are_those_of_check)
{
    const char *text =
        "class Car {};\r\nx = \"\xF0\x9F\x90\x87\"; class A: car {}\r\nclass B: CAR {};\r\n";
    editor_open_text("a.cpp", text);
    take_action("a.cpp", "^class B", "Change 'CAR' to 'Car'");
    take_action("a.cpp", "^x =", "Make all the safe fixes in this file");
    write_file("b.cpp", text);
    shell("muster check --notes --fix b.cpp");
    expect_text(editor_text("a.cpp"), read_file("b.cpp").start);
    expect_text(each(editor_ask("codeAction", "a.cpp", "^x ="), "title"), "");
}

Test(lsp_answers, did_you_mean_is_offered_where_the_slip_is_written)
{
    open_example(AMBIENT);
    const char *sound = editor_text(AMBIENT);
    editor_queue_edit(AMBIENT, "5 * meadow", "5 * meadows");
    take_action(AMBIENT, "mea^dows", "Change 'meadows' to 'meadow'");
    editor_edit(AMBIENT, "#define BY", "#defne BY");
    take_action(AMBIENT, "#de^fne", "Change 'defne' to 'define'");
    expect_text(editor_text(AMBIENT), sound);
    editor_edit(AMBIENT, "(1 - sea)", "(1 - seas)");
    expect_text(each(editor_ask("codeAction", AMBIENT, "meadow * ON^_LAND"), "title"), "");

    editor_open(SETTINGS);
    editor_edit(SETTINGS, "\"Faction\"", "\"Facton\"");
    take_action(SETTINGS, "^Facton", "Change 'Facton' to 'Faction'");
    expect_text(editor_text(SETTINGS), read_file(SETTINGS).start);

    editor_open("patrols.scenario");
    editor_edit("patrols.scenario", "\"Mill road\"", "\"Mil road\"");
    take_action("patrols.scenario", "^Mil road", "Change 'Mil road' to 'Mill road'");
    editor_open_text("a/muster.conf", "inclde = [];");
    take_action("a/muster.conf", "^inclde", "Change 'inclde' to 'include'");
}

static const char *actions_of_kind(const char *kind)
{
    return editor_send(
        message_of("{'jsonrpc':'2.0','id':1,'method':'textDocument/"
                   "codeAction','params':{'textDocument':{'uri':'%s'},"
                   "'range':{'start':{'line':0,'character':0},'end':{'line':0,'character':0}},"
                   "'context':{'only':['%s']}}}",
                   uri_of("a.cpp"), kind));
}

Test(lsp_answers, fixes_are_not_offered_when_only_another_kind_of_action_is_wanted)
{
    editor_open_text("a.cpp", "class Car {}; class B: CAR {};");
    expect_contains(actions_of_kind("quickfix"), "Change 'CAR' to 'Car'");
    expect_lacks(actions_of_kind("source.organizeImports"), "Change");
}

Test(lsp_answers, fix_all_is_offered_for_a_single_fix_away_from_the_cursor)
{
    editor_open_text("a.cpp", "class Car {};\nclass B: CAR {};");
    expect_lacks(actions_of_kind("quickfix"), "newText");
    expect_contains(actions_of_kind("source"), "\"kind\":\"source.fixAll.muster\"");
    expect_contains(actions_of_kind("source.fixAll"), "\"newText\":\"Car\"");
    editor_edit("a.cpp", "CAR", "Car");
    expect_contains(actions_of_kind("source.fixAll.muster"), "\"result\":[]");
}

// Hovers

static const char *hover(const char *path, const char *place)
{
    const char *text = string_at(editor_ask("hover", path, place), "contents.value");
    return text_of("%s", text ? text : "");
}

Test(lsp_answers, a_value_says_what_it_overrides_and_what_changes_it)
{
    editor_open_text("mod/a.cpp", "class A {x = 1; l[] = {1};};\nclass B: A {x = 2; l[] += {2};};\n"
                                  "class C: B {x = 3;};");
    expect_text(hover("mod/a.cpp", "^x = 3"), "`C`\n\n```cpp\nx = 3;\n```\n\nOverrides:\n"
                                              "- `x = 2` in `B` (`mod/a.cpp:2`)\n"
                                              "- `x = 1` in `A` (`mod/a.cpp:1`)");
    expect_contains(hover("mod/a.cpp", "{^2}"), "l[] = {1, 2};\n```\n\nBuilds on:\n- `l[] = {1}`");

    open_example("two-addons/addons/boats/config.cpp");
    const char *text = hover("two-addons/addons/boats/config.cpp", "max^Speed");
    expect_contains(text, "maxSpeed = 55;");
    expect_contains(text,
                    "later by:\n- `maxSpeed = 55` in `harbour_ferry` (`fast_ferry/config.cpp:13`)");
}

Test(lsp_answers, a_class_says_what_it_inherits_and_from_where)
{
    open_example(AMBIENT);
    const char *text = hover(AMBIENT, "Fire^Fly");
    expect_contains(text, "`CfgWorlds >> Heath >> AmbientA3 >> Near >> Species >> FireFly`");
    expect_contains(text, "Inherits from:\n- `HoneyBee` (`heath/ambient.hpp:48`)");
    expect_contains(text, "- `maxAlt = 30` in `HoneyBee` (`heath/ambient.hpp:54`)");
    expect_lacks(text, "maxCircleCount");
    editor_open(FERRY);
    expect_contains(hover(FERRY, ": ^Ship_F"), "Only declared");
    expect_contains(hover(FERRY, "class ^harbour_ferry"), "Stated by 2 configs");
}

Test(lsp_answers, a_macro_shows_the_definition_and_expansion_that_hold_there)
{
    editor_open_text("mod/a.cpp", "#define N 1\n#define ADD(a,b) a+b+N\nx = ADD(N,5);\n#undef N\n"
                                  "#define N 2\ny = N; // N\nz = \"N\";");
    expect_text(hover("mod/a.cpp", "= A^DD"),
                "Macro (`mod/a.cpp:2`)\n\n```cpp\n#define ADD(a,b) a+b+N\n"
                "```\n\nExpands to\n\n```cpp\n1+5+1\n```");
    expect_contains(hover("mod/a.cpp", "(^N,"), "#define N 1\n");
    expect_contains(hover("mod/a.cpp", "y = N^"), "#define N 2\n");
    expect_contains(hover("mod/a.cpp", "#define ^N 1"), "#define N 1\n");
    expect_text(hover("mod/a.cpp", "// ^N"), "");
    expect_lacks(hover("mod/a.cpp", "\"^N"), "Macro");
}

Test(lsp_answers, a_word_in_a_directive_is_not_taken_for_a_later_macro)
{
    editor_open_text("a.cpp", "#ifdef N\n#endif\n#define N 1\n#define F(N) N+G\n#undef N\n"
                              "#define N 2\n#define G 3\n");
    expect_text(hover("a.cpp", "#ifdef ^N"), "");
    expect_contains(hover("a.cpp", "#undef ^N"), "#define N 1\n");
    expect_text(hover("a.cpp", ") ^N+"), "");
    expect_contains(hover("a.cpp", "+^G"), "#define G 3\n");
}

Test(lsp_answers, an_expression_shows_its_range)
{
    open_example(AMBIENT);
    const char *text = hover(AMBIENT, "5 * mea^dow");
    expect_contains(text, "`meadow` is from 0 to 1.");
    expect_contains(text, "- lowest 0");
    expect_contains(text, "- highest 5, when meadow = 1");
    expect_contains(hover(AMBIENT, "maxCircleCount^ = \"9"), "- highest 9");
    editor_open_text("a.cpp", "class CfgSoundShaders {class S {volume = \"rpm / 9\";};};");
    expect_contains(hover("a.cpp", "^rpm"), "not known, since that of `rpm` is not");
}

Test(lsp_answers, users_text_cannot_break_out_of_a_hover)
{
    editor_open_text("a.cpp", "class A {x = \"``` <b>\";}; class B: A {x = \"```\";};");
    const char *text = hover("a.cpp", "A {^x = \"```\"");
    expect_contains(text, "``````cpp\nx = \"```\";\n``````");
    expect_contains(text, "- ```` x = \"``` <b>\" ````");
}

static const char patrols[] =
    "{\"m_Version\": 32, \"DespawnTime\": 77, \"AccuracyMin\": -1,\n"
    "\"LoadBalancingCategories\": {\"Town\": [{\"MinPlayers\": 0, \"MaxPlayers\": 9, "
    "\"MaxPatrols\": 2}]},\n"
    "\"Patrols\": [\n"
    "{\"Name\": \"Mill\", \"Speed\": \"JOG\", \"DespawnTime\": -1, \"AccuracyMin\": -1.0,\n"
    "\"LoadBalancingCategory\": \"Town\", \"LoadoutFile\": \"\"},\n"
    "{\"Faction\": \"East\"}]}";

Test(lsp_answers, a_patrol_key_says_what_it_means)
{
    editor_open_text(PATROLS, patrols);
    expect_contains(hover(PATROLS, "^Speed"), "`Speed`: Its pace in peace.\n\nNames: `STATIC`, ");
    expect_contains(hover(PATROLS, "Time\": ^-1"), "This patrol takes the file's value, `77`.");
    expect_contains(hover(PATROLS, "^-1.0"), "comes from AISettings.json");
    expect_contains(hover(PATROLS, ": \"^Town"), "- from 0 to 9 players: 2");
    expect_contains(hover(PATROLS, "^MaxPatrols"), "How many patrols");
    expect_contains(hover(PATROLS, "^LoadoutFile"), "ignores it and reads `Loadout`");
}

// Definitions

static const char *definition(const char *path, const char *place)
{
    const char *text = "";
    for (const cJSON *item = editor_ask("definition", path, place)->child; item;
         item = item->next) {
        text = text_of("%s%s %s\n", text, string_at(item, "uri") + strlen(uri_of("")) + 1,
                       range_text(member_at(item, "range")));
    }
    return text;
}

Test(lsp_answers, bases_macros_and_includes_lead_to_their_definitions)
{
    write_file("m.hpp",
               "\xEF\xBB\xBF/*\xF0\x9F\x90\x87*/ #define GVAR(x) my_##x\nclass GVAR(a) {v = 1;};");
    editor_open_text("a.cpp", "#include \"m.hpp\"\nclass GVAR(b): GVAR(a) {v = 2;};\n"
                              "class O {class my_a {}; class I: my_a {};};");
    expect_text(definition("a.cpp", "m.h^pp"), "m.hpp 0:0-0:0\n");
    expect_text(definition("a.cpp", ": G^VAR"), "m.hpp 0:15-0:19\n");
    expect_text(definition("a.cpp", "GVAR(^a)"), "m.hpp 1:6-1:13\n");
    expect_text(definition("a.cpp", "I: my^_a"), "a.cpp 2:15-2:19\n");
    expect_text(definition("a.cpp", "^v = 2"), "m.hpp 1:15-1:16\n");
    expect_text(definition("a.cpp", "^class O"), "");
}

Test(lsp_answers, a_declared_base_leads_to_the_addon_that_defines_it)
{
    open_example(FERRY);
    editor_edit(FERRY, "class harbour_ferry: Ship_F",
                "class harbour_ferry; class B: harbour_ferry");
    expect_text(definition(FERRY, "B: ^harbour"),
                "two-addons/addons/boats/config.cpp 10:10-10:23\n");
    editor_open_text(PATROLS, patrols);
    expect_text(definition(PATROLS, ": \"^Town"), PATROLS " 1:28-1:34\n");
    expect_text(definition(PATROLS, "Time\": ^-1"), PATROLS " 0:18-0:31\n");
}

// Outlines

static const char *tree_text(const cJSON *symbols)
{
    const char *text = "";
    for (const cJSON *item = symbols->child; item; item = item->next) {
        const cJSON *children = member_at(item, "children");
        text = text_of("%s%s%s%s", text, *text ? " " : "", string_at(item, "name"),
                       children ? text_of("(%s)", tree_text(children)) : "");
    }
    return text;
}

static const char *outline(const char *path, const char *text)
{
    editor_open_text(path, text);
    return tree_text(editor_ask("documentSymbol", path, "^"));
}

Test(lsp_answers, the_outline_of_a_config_has_its_names_as_written_even_if_it_is_unfinished)
{
    expect_text(outline("a.cpp",
                        "#define M(x) class x {\\\n};\nenum {a = 1, b};\nclass D;\n"
                        "class GVAR(a): D {\n// class No {\nCALL(1)\nclass B {l[] += {{1},\n2};};\n"
                        "s = \"}\"\nt = Q(a;\nclass C {\nu = "),
                "M D GVAR(a)(B(l) s t C(u))");
    editor_open_text("b.cpp", "class A: B {\n x = 1;\n};");
    const cJSON *class = editor_ask("documentSymbol", "b.cpp", "^")->child;
    expect_text(range_text(member_at(class, "range")), "0:0-2:1");
    expect_text(range_text(member_at(class, "selectionRange")), "0:6-0:7");
    expect_text(string_at(class, "detail"), "B");
    expect_contains(outline("c.cpp", repeated("class A {", 5000)), "A(A(A(");
}

Test(lsp_answers, the_outline_keeps_its_shape_after_what_is_half_typed_or_conditional)
{
    expect_text(outline("a.cpp", "x =\nclass A {\nl[] = {1,\nclass B {y =\nz[] = {};};\n};"),
                "x A(l B(y z))");
    expect_text(outline("b.cpp", "class A {s = '};'; t = it's;\nu = 1;};"), "A(s t u)");
    expect_text(outline("c.cpp", "#ifdef X\nclass A: P {\n#else\nclass A {\n#endif\nx = 1;};\n"
                                 "class B {};"),
                "A A(x) B");
}

Test(lsp_answers, the_other_formats_have_outlines_too)
{
    expect_text(outline(PATROLS, patrols), "m_Version DespawnTime AccuracyMin "
                                           "LoadBalancingCategories(Town) Patrols(Mill patrol 1)");
    expect_text(
        outline("a.map", "{\n\"classname\" \"worldspawn\"\n{\n}\n}\n{\n\"classname\" \"light\"\n"),
        "worldspawn light");
    expect_text(outline("a.shader", "textures/a\n{\n{\nmap x\n}\n}\ntextures/b\n{\n}\n"),
                "textures/a textures/b");
    expect_text(outline("a.scenario", "title = \"x\";\nduration = 5;"), "title duration");
}

// Completion

// Opens the text without its '^', completes there, and returns the labels.
static const char *offers_in(const char *path, const char *text)
{
    const size_t before = strcspn(text, "^");
    editor_open_text(path, text_of("%.*s%s", (int)before, text, text + before + 1));
    return each(editor_ask("completion", path, text), "label");
}

// The same, but returns the text after one offer is taken.
static const char *completed(const char *path, const char *text, const char *label)
{
    offers_in(path, text);
    const cJSON *item = item_with(editor_ask("completion", path, text), "label", label);
    cJSON *edits = cJSON_CreateArray();
    cJSON_AddItemToArray(edits, cJSON_Duplicate(member_at(item, "textEdit"), true));
    editor_apply(path, edits);
    cJSON_Delete(edits);
    return editor_text(path);
}

Test(lsp_answers, an_expression_is_offered_the_variables_of_its_place_however_unfinished)
{
    static const char *const endings[] = {"\"rpm * ^\";};};};};", "\"rpm * sp^\nx = 1;};};};};",
                                          "Q(rpm * ^);};};};};", "Q(sp^", "^"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *labels = offers_in(
            "a.cpp", text_of("#define Q(x) #x\nclass CfgVehicles {class A {}; class Car: A {\n"
                             "class Sounds {class Engine {volume = %s",
                             endings[i]));
        cr_expect(strstr(labels, "|speed|") && !strstr(labels, "meadow"), "%s: %s", endings[i],
                  labels);
    }
    expect_text(offers_in("a.cpp", "class CfgVehicles {class Car {volume = \"^\";};};"), "");
    expect_text(offers_in("a.cpp", "class A {maxCircleCount = \"sea\"; ^};"), "");
    expect_text(offers_in("a.cpp", "class A {maxCircleCount = \"sea\"^"), "");
    expect_text(offers_in("a.cpp", "class A {maxCircleCount = // x^\n1;};"), "");
    expect_text(completed("a.cpp", "maxCircleCount = \"4 * me^a + 1", "meadow"),
                "maxCircleCount = \"4 * meadow + 1");
}

Test(lsp_answers, a_header_is_completed_for_where_it_is_included)
{
    write_file("config.cpp", "class CfgEnvSounds {\n#include \"a.hpp\"\n};");
    write_file("a.hpp", "");
    expect_contains(offers_in("a.hpp", "class Wind {volume = \"^"), "|coast|");
}

Test(lsp_answers, patrol_keys_are_those_of_their_level_that_are_not_there_yet)
{
    const char *labels =
        offers_in(PATROLS, "{\"Patrols\": [{\"Name\": \"a\", \"^\": 1, \"Speed\": 2}]}");
    expect_contains(labels, "|Faction|");
    static const char *const absent[] = {"|Speed|", "Enabled", "MinPlayers", "LoadoutFile"};
    for (size_t i = 0; i < COUNT_OF(absent); i++) expect_lacks(labels, absent[i]);
    expect_text(offers_in(PATROLS, "{\"LoadBalancingCategories\": {\"A\": [{^"),
                "MinPlayers|MaxPlayers|MaxPatrols|");
    expect_text(offers_in(PATROLS, "{\"Patrols\": [{\"Waypoints\": [[^"), "");
    expect_text(offers_in(PATROLS, "{\"Patrols\": [{\"Speed\": \"JOG\"^"), "");
    expect_contains(offers_in(PATROLS, "{\"Patrols\": [{\"Speed\": \"JOG\"\n^"), "|Faction|");
    expect_text(completed(PATROLS, "{En^}", "Enabled"), "{\"Enabled\": }");
    expect_text(completed(PATROLS, "{\"En^\n}", "Enabled"), "{\"Enabled\": \n}");
    expect_text(completed(PATROLS, "{En^: 1}", "Enabled"), "{\"Enabled\": 1}");
    expect_text(completed(PATROLS, "{En^\": 1}", "Enabled"), "{\"Enabled\": 1}");
    expect_text(offers_in(PATROLS, "{\"Patrols\": [{\"Faction\": ^\"West\"}]}"), "");
    expect_text(completed(PATROLS, "{\"E^x\": 1}", "Enabled"), "{\"Enabled\": 1}");
}

Test(lsp_answers, patrol_values_are_offered_their_names)
{
    write_file("muster.conf", "factions = [\"Pirates\"];");
    write_file("Loadouts/Chef.json", "{}");
    write_file(PATROLS, "");
    static const char *const cases[][2] = {
        {"Faction", "|East|"},     {"Faction", "|Pirates|"},           {"Formation", "Vee|"},
        {"Behaviour", "|LOOP|"},   {"LoadBalancingCategory", "Town|"}, {"Loadout", "Chef|"},
        {"DefaultStance", "PRONE"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *start = "{\"m_Version\": 32, \"LoadBalancingCategories\": {\"Town\": []},\n";
        expect_contains(
            offers_in(PATROLS, text_of("%s\"Patrols\": [{\"%s\": \"^\n", start, cases[i][0])),
            cases[i][1]);
    }
    expect_contains(completed(PATROLS, "{\"Patrols\": [{\"Speed\": ^}]}", "JOG"), ": \"JOG\"}");
    expect_contains(completed(PATROLS, "{\"Patrols\": [{\"Speed\": \"J^, \"Chance\": 1}]}", "JOG"),
                    ": \"JOG\", \"Chance\": 1}");
    expect_contains(
        completed(PATROLS, "{\"Patrols\": [{\"LootingBehaviour\": \"FOOD | B^\"}]}", "BANDAGES"),
        "\"FOOD | BANDAGES\"}");
}

Test(lsp_answers, a_server_s_other_files_have_hover_and_completion)
{
    const char *camp = "server/profiles/ExpansionMod/Quests/Objectives/AICamp/Cove.json";
    const char *kit = "server/profiles/ExpansionMod/Loadouts/GarrisonLoadout.json";
    open_example(camp);
    expect_contains(hover(camp, "Time^Limit"), "Seconds that the player has");
    expect_contains(hover(camp, "Despawn^Radius"), "comes from AIPatrolSettings.json");
    expect_contains(each(editor_ask("completion", camp, "\"^HALT"), "label"), "ROAMING|");
    expect_contains(each(editor_ask("completion", camp, "\"^Garrison"), "label"),
                    "RationsLoadout|");
    editor_edit(camp, "300.0", "20");
    expect_contains(editor_shown(camp), "patrol/radius-order");

    editor_open(kit);
    expect_contains(hover(kit, "\"^Zone"), "damage zone");
    expect_contains(each(editor_ask("completion", kit, "\"^Health"), "label"), "InventoryCargo|");
}
