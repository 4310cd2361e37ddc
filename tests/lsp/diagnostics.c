// What an editor shows while files are opened, edited, saved and closed.
#include "tests/support/editor.h"

#include "lsp/documents.h"
#include "lsp/rpc.h"

EDITOR_SUITE(lsp_diagnostics);

#define PATCHES(name) \
    "class CfgPatches {class " name " {units[] = {}; weapons[] = {}; requiredAddons[] = {};};};\n"
#define FERRY "two-addons/addons/fast_ferry/config.cpp"
#define BOATS "two-addons/addons/boats/config.cpp"
#define SETTINGS "server/mpmissions/heath/expansion/settings/AIPatrolSettings.json"

static void copy_examples(void)
{
    cr_assert(shell("cp -r '" SOURCE_FOLDER "'/examples/* .").status == 0);
}

// As editor_shown has them; for ASCII.
static const char *found_by_check(const char *operand, const char *path)
{
    cJSON *report = cJSON_Parse(shell(text_of("muster check --format json %s", operand)).out);
    const char *lines = "";
    for (const cJSON *f = member_at(report, "diagnostics")->child; f; f = f->next) {
        if (strcmp(string_at(f, "file"), path) != 0) continue;
        lines =
            text_of("%s%d:%d-%d:%d %s\n", lines, member_at(f, "line")->valueint - 1,
                    member_at(f, "column")->valueint - 1, member_at(f, "end_line")->valueint - 1,
                    member_at(f, "end_column")->valueint - 1, string_at(f, "rule"));
    }
    cJSON_Delete(report);
    return lines;
}

Test(lsp_diagnostics, every_kind_of_file_shows_what_check_finds_once_it_is_saved)
{
    static const struct {
        const char *path, *old, *new, *operand;
    } slips[] = {
        {"heath/ambient.hpp", "5 * meadow", "5 * meadows", "heath"},
        {SETTINGS, "\"West\"", "\"Wets\"", "server"},
        {"halls.map", "\"worldspawn\"", "\"worldspawn", "halls.map"},
        {"patrols.scenario", "duration", "duraton", "patrols.scenario"},
        {"scripts/a.shader", "}", "", "scripts/a.shader"},
        {"other/muster.conf", "include", "inclde", "other/muster.conf"},
    };
    copy_examples();
    write_file("scripts/a.shader", "textures/a\n{\nsurfaceparm water\n}\n");
    write_file("other/muster.conf", "include = [\".\"];\n");
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        const char *path = slips[i].path;
        editor_open(path);
        const char *before = editor_shown(path);
        editor_edit(path, slips[i].old, slips[i].new);
        const char *typed = editor_shown(path);
        cr_expect(strcmp(typed, before) != 0, "%s: %s", path, typed);
        editor_save(path);
        expect_text(editor_shown(path), typed);
        expect_text(editor_shown(path), found_by_check(slips[i].operand, path));
        editor_edit(path, *slips[i].new ? slips[i].new : "water\n",
                    *slips[i].new ? slips[i].old : "water\n}");
        editor_save(path);
        expect_text(editor_shown(path), before);
    }
}

Test(lsp_diagnostics, a_diagnostic_has_its_level_rule_help_and_related_places)
{
    editor_open_text("a.cpp", "x = 1;\nx = 2;\nclass Car {};\nclass A: Carr {};\n");
    const char *json = editor_shown_json("a.cpp");
    expect_contains(json, "\"severity\":1,\"code\":\"config/unknown-base\",\"source\":\"muster\"");
    expect_contains(json, "\\nhelp: did you mean 'Car'?");
    expect_contains(json,
                    message_of("'relatedInformation':[{'location':{'uri':'%s','range':{'start':{"
                               "'line':0,'character':0}",
                               uri_of("a.cpp")));
}

Test(lsp_diagnostics, settings_suppressions_and_baselines_hold_and_follow_their_edits)
{
    write_files(PATCHES("a") "class A: Old {};\n//// muster.conf\n");
    cr_assert(shell("muster check --write-baseline known .").status == 0);
    write_file("muster.conf", "baseline = \"known\";\n");
    editor_open("config.cpp");
    expect_text(editor_shown("config.cpp"), "");
    editor_edit("config.cpp", "Old {};\n", "Old {};\nclass B: New {};\n");
    expect_text(editor_shown("config.cpp"), "2:9-2:12 config/unknown-base\n");

    editor_open("muster.conf");
    editor_edit("muster.conf", "\n", "\nrules = {warning = [\"config/unknown-base\"];};");
    expect_contains(editor_shown_json("config.cpp"), "\"severity\":2");
    editor_edit("config.cpp", "New {};", "New {}; // muster: ignore config/unknown-base");
    expect_text(editor_shown("config.cpp"), "");
}

Test(lsp_diagnostics, what_cannot_be_read_is_said_once)
{
    write_files(PATCHES("a") "//// muster.conf\n");
    editor_open("config.cpp");
    write_file("muster.conf", "baseline = \"gone\";\n");
    const char *changed =
        message_of("{'jsonrpc':'2.0','method':'workspace/didChangeWatchedFiles'}");
    editor_send(changed);
    expect_contains(editor_wait(), "window/showMessage");
    editor_send(changed);
    expect_text(editor_wait(), "");
}

Test(lsp_diagnostics, a_path_that_is_being_typed_gives_no_alert_before_a_pause)
{
    write_files(PATCHES("a") "//// muster.conf\n// here\n");
    editor_open("config.cpp");
    editor_open("muster.conf");
    editor_queue_edit("muster.conf", "// here", "baseline = \"k\";");
    expect_lacks(editor_wait(), "window/showMessage");
    expect_contains(editor_pause(), "window/showMessage");
}

// Headers

Test(lsp_diagnostics, a_header_is_checked_through_its_config_and_each_refreshes_the_other)
{
    write_files(PATCHES("a") "class Car {};\n#include \"ui\\b.hpp\"\nclass C: Bus {};\n"
                             "//// ui/b.hpp\nclass Bus: Car {};\n");
    editor_open("ui/b.hpp");
    expect_text(editor_shown("ui/b.hpp"), "");
    editor_edit("ui/b.hpp", "Bus", "Van");
    expect_text(editor_shown("config.cpp"), "3:9-3:12 config/unknown-base\n");
    editor_open("config.cpp");
    editor_edit("config.cpp", "Car", "Cart");
    expect_text(editor_shown("ui/b.hpp"), "0:11-0:14 config/unknown-base\n");

    editor_close("config.cpp");
    expect_text(editor_shown("ui/b.hpp"), "");
    editor_close("ui/b.hpp");
    expect_text(editor_shown("config.cpp"), "");
}

Test(lsp_diagnostics, a_header_finds_a_config_elsewhere_in_the_workspace)
{
    write_files(
        "//// a/config.cpp\n" PATCHES("a") "#define BASE Gone\n#include \"..\\common\\b.hpp\"\n"
                                           "//// common/b.hpp\nclass A: BASE {};\n");
    editor_open("common/b.hpp");
    expect_contains(editor_shown_json("common/b.hpp"), "'Gone'");
}

Test(lsp_diagnostics, a_header_that_its_addon_does_not_include_waits_until_it_does)
{
    write_files(PATCHES("a") "// here\n//// b.hpp\nclass A: Gone {};\n");
    editor_open("b.hpp");
    editor_open("config.cpp");
    expect_text(editor_shown("b.hpp"), "");
    editor_edit("config.cpp", "// here", "#include \"b.hpp\"");
    editor_pause();
    editor_edit("b.hpp", "Gone", "Lost");
    expect_contains(editor_shown_json("b.hpp"), "'Lost'");
    editor_edit("config.cpp", "#include", "//");
    editor_pause();
    expect_text(editor_shown("b.hpp"), "");
}

Test(lsp_diagnostics, a_header_outside_any_addon_is_checked_alone)
{
    editor_open_text("b.hpp", "class A: Gone {};\n");
    expect_text(editor_shown("b.hpp"), "0:9-0:13 config/unknown-base\n");
}

Test(lsp_diagnostics, a_header_that_its_config_stops_short_of_shows_why)
{
    write_files(PATCHES("a") "/* open\n#include \"b.hpp\"\n//// b.hpp\nclass A: Gone {};\n");
    editor_open("b.hpp");
    expect_contains(editor_shown("config.cpp"), "1:0-1:2 ");
    editor_close("b.hpp");

    write_files(PATCHES("a") "#include \"b.hpp\"\n//// muster.conf\ninclude = ;\n");
    editor_open("b.hpp");
    expect_contains(editor_shown("muster.conf"), "input/settings");
}

Test(lsp_diagnostics, a_config_that_one_above_includes_is_checked_through_that)
{
    write_files(PATCHES("a") "#define BASE Gone\n#define OTHER Lost\n#include \"b\\config.cpp\"\n"
                             "//// b/config.cpp\nclass A: BASE {};\n#include \"c.hpp\"\n"
                             "//// b/c.hpp\n// here\n");
    editor_open("b/c.hpp");
    editor_edit("b/c.hpp", "// here", "class C: OTHER {};");
    expect_contains(editor_shown_json("b/c.hpp"), "'Lost'");
    editor_open("b/config.cpp");
    editor_edit("b/config.cpp", "BASE {};", "A0 {}; class A1: BASE {};");
    expect_contains(editor_shown_json("b/config.cpp"), "'A0'");
    expect_contains(editor_shown_json("b/config.cpp"), "'Gone'");
}

Test(lsp_diagnostics, loose_headers_are_checked_through_the_outermost_that_is_open)
{
    write_file("a.hpp", "class Car {};\n#include \"b.hpp\"\n");
    write_file("b.hpp", "#include \"c.hpp\"\n");
    write_file("c.hpp", "class Bus: Car {};\n");
    editor_open("c.hpp");
    editor_open("b.hpp");
    expect_contains(editor_shown("c.hpp"), "config/unknown-base");
    editor_open("a.hpp");
    expect_text(editor_shown("c.hpp"), "");
}

Test(lsp_diagnostics, the_source_of_an_extension_is_left_alone)
{
    write_files(PATCHES("a") "//// src/main.cpp\n#include <string>\nint main() { return 0; }\n");
    editor_open("src/main.cpp");
    expect_text(editor_shown("src/main.cpp"), "");
}

Test(lsp_diagnostics, a_file_of_another_kind_is_read_from_the_disk)
{
    write_files(PATCHES("a") "#include \"b.sqf\"\n//// b.sqf\nclass A: Gone {};\n");
    editor_open("config.cpp");
    editor_open("b.sqf");
    editor_edit("b.sqf", "\n", "\n// more than a byte order mark\n");
    editor_save("config.cpp");
    expect_text(editor_shown("b.sqf"), "0:9-0:13 config/unknown-base\n");
}

Test(lsp_diagnostics, unsaved_text_counts_when_it_is_reached_through_a_link)
{
    write_files(PATCHES("a") "#include \"link\\b.hpp\"\nclass C: Bus {};\n"
                             "//// real/b.hpp\nclass Bus {};\n");
    cr_assert(shell("ln -s real link").status == 0);
    editor_open("config.cpp");
    editor_open("real/b.hpp");
    editor_edit("real/b.hpp", "Bus", "Van: Gone");
    expect_contains(editor_shown("config.cpp"), "config/unknown-base");
    expect_text(editor_shown("real/b.hpp"), "0:11-0:15 config/unknown-base\n");
}

// Whole mods

Test(lsp_diagnostics, a_finding_across_addons_moves_with_its_text_and_is_renewed_in_a_pause)
{
    copy_examples();
    editor_open(FERRY);
    expect_text(editor_shown(FERRY), found_by_check("two-addons", FERRY));
    expect_contains(editor_shown(FERRY), "12:8-12:16 addon/");
    editor_edit(FERRY, "{\n        maxSpeed", "{\n armor = 1; maxSpeed");
    expect_text(editor_shown(FERRY), "");
    editor_pause();
    editor_edit(FERRY, "armor = 1", "armor\n= 10");
    expect_contains(editor_shown(FERRY), "13:6-13:14 addon/");
    editor_edit(FERRY, "A3_Boat_F", "harbour_boats");
    expect_contains(editor_shown(FERRY), "13:6-13:14 addon/");
    editor_pause();
    expect_text(editor_shown(FERRY), "");
}

Test(lsp_diagnostics, the_rest_of_the_mod_is_shown_until_its_last_file_is_closed)
{
    copy_examples();
    editor_open(BOATS);
    expect_contains(editor_shown(FERRY), "addon/");
    editor_close(BOATS);
    expect_text(editor_shown(FERRY), "");
}

static void change_folders(const char *how, const char *folder)
{
    editor_send(message_of("{'jsonrpc':'2.0','method':'workspace/didChangeWorkspaceFolders',"
                           "'params':{'event':{'%s':[{'uri':'%s'}]}}}",
                           how, uri_of(folder)));
    editor_wait();
}

Test(lsp_diagnostics, a_mod_reaches_no_higher_than_the_workspace_folder)
{
    copy_examples();
    editor_open(FERRY);
    change_folders("added", "two-addons/addons/fast_ferry");
    expect_text(editor_shown(FERRY), "");
    change_folders("removed", "two-addons/addons/fast_ferry");
    expect_contains(editor_shown(FERRY), "addon/load-order");
}

Test(lsp_diagnostics, a_base_is_loaded_in_a_pause_and_not_for_a_keystroke)
{
    write_files(PATCHES("a") "//// muster.conf\nbase = \"gone\";\n");
    editor_open("config.cpp");
    write_file("muster.conf", "base = \"lost\";\n");
    editor_queue_edit("config.cpp", "class a", "class b");
    expect_lacks(editor_wait(), "lost");
    expect_contains(editor_pause(), "lost");
}

Test(lsp_diagnostics, what_only_an_addon_on_its_own_seems_to_lack_stays_hidden_while_typing)
{
    write_file("mod/addons/b/config.cpp", "class Bus: Car {};\n");
    write_file("mod/addons/a/config.cpp",
               PATCHES("a") "class Car {};\n#include \"..\\b\\config.cpp\"");
    editor_open("mod/addons/b/config.cpp");
    expect_text(editor_shown("mod/addons/b/config.cpp"), "");
    editor_edit("mod/addons/b/config.cpp", "class", "\nclass");
    expect_text(editor_shown("mod/addons/b/config.cpp"), "");
}

Test(lsp_diagnostics, patrols_are_checked_against_their_servers_loadouts)
{
    copy_examples();
    editor_open(SETTINGS);
    editor_edit(SETTINGS, "GarrisonLoadout", "GarisonLoadout");
    editor_pause();
    expect_contains(editor_shown(SETTINGS), "patrol/missing-file");
    editor_open_text("tsconfig.json", "{/* other JSON */}");
    expect_text(editor_shown("tsconfig.json"), "");
}

Test(lsp_diagnostics, a_scenario_follows_the_unsaved_text_of_what_it_loads)
{
    copy_examples();
    editor_open("patrols.scenario");
    editor_open(SETTINGS);
    editor_edit(SETTINGS, "Pinewood", "Oakwood");
    expect_contains(editor_shown("patrols.scenario"), "scenario/unknown-name");
}

// Positions

Test(lsp_diagnostics, columns_are_utf16_units_with_any_line_ends_in_files_open_or_not)
{
    static const char *const texts[][2] = {
        {"x = \"\xF0\x9F\x90\x87\xC3\xA9\"; class A: B {};", "0:20-0:21"},
        {"x = 1;\r\ny = \"\xF0\x9F\x90\x87\"; class A: B {};\r\n", "1:19-1:20"},
        {"x = 1;\ny = \"\r\"; class A: B {};\n", "2:12-2:13"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *expected = text_of("%s config/unknown-base\n", texts[i][1]);
        write_file("b.hpp", text_of("\xEF\xBB\xBF%s", texts[i][0]));
        editor_open_text("a.cpp", "#include \"b.hpp\"");
        expect_text(editor_shown("b.hpp"), expected);
        editor_open_text("b.hpp", texts[i][0]);
        expect_contains(editor_shown("b.hpp"), expected);
        editor_edit("b.hpp", ": B", "");
        expect_lacks(editor_shown("b.hpp"), "unknown-base");
        editor_close("b.hpp");
    }
    editor_open_text("c.cpp", "\xEF\xBB\xBF"
                              "class A: B {};");
    expect_contains(editor_shown("c.cpp"), "0:10-0:11 config/unknown-base\n");
    editor_open_text("d.cpp",
                     text_of("x = \"%s\"; class A: B {};", repeated("\xF0\x9F\x90\x87", 999)));
    expect_contains(editor_shown("d.cpp"), "0:2015-0:2016 config/unknown-base\n");
}

Test(lsp_diagnostics, an_encoding_that_the_editor_hides_is_still_found)
{
    copy_examples();
    const char *text = read_file(SETTINGS).start;
    write_file(SETTINGS, text_of("\xEF\xBB\xBF%s", text));
    editor_open_text(SETTINGS, text);
    expect_contains(editor_shown(SETTINGS), "json/");
    editor_save(SETTINGS);
    expect_lacks(editor_shown(SETTINGS), "json/");

    write_bytes("a.cpp", STR("\xFF\xFEx\0=\0"
                             "1\0;\0"));
    editor_open_text("a.cpp", "x=\"\xF0\x9F\x90\x87\";class A:B{};");
    expect_text(editor_shown("a.cpp"), "0:0-0:0 input/utf-16\n0:15-0:16 config/unknown-base\n");
}

static Str random_text(Random *random)
{
    static const char *const pieces[] = {"a", "b", "\n", "\r\n", "\xC3\xA9", "\xF0\x9F\x90\x87"};
    const char *text = "";
    for (size_t i = random_below(random, 12); i > 0; i--)
        text = text_of("%s%s", text, pieces[random_below(random, COUNT_OF(pieces))]);
    return str_from(text);
}

Test(lsp_diagnostics, any_edit_gives_its_text_and_moves_what_follows_along)
{
    Random random = {1};
    Document *document = document_new(test_arena()->memory, "file:///a.cpp", "/a.cpp");
    for (int round = 0; round < 2000; round++) {
        const Str before = random_text(&random);
        const Str old = random_text(&random);
        const Str new = random_text(&random);
        const Str was = str_from(text_of("%s%s\nend", before.start, old.start));
        const Str now = str_from(text_of("%s%s\nend", before.start, new.start));
        document_edit(document, NULL, was);
        const Range range = {point_in(was, was.start + before.length),
                             point_in(was, was.start + before.length + old.length)};
        const Shift shift =
            round % 2 ? document_edit(document, &range, new) : document_edit(document, NULL, now);
        cr_assert(str_equal(document_bytes(document), now), "round %d", round);
        const Point last = point_in(was, str_end(was) - 1);
        const Point moved = range_shifted((Range){last, last}, shift).start;
        cr_assert(point_find(now, moved) == str_end(now) - 1, "round %d", round);
    }
    document_free(document);
}
