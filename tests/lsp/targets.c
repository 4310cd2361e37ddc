// Hover, definitions and completion for files, functions and strings.
#include "tests/support/editor.h"

#include <stdio.h>

#include "lsp/rpc.h"

EDITOR_SUITE(lsp_targets);

#define CONFIG "addons/boats/config.cpp"
#define MISSION "m/description.ext"

// Opens a config that ends in `text`, without its '^'.
static void open_with(const char *path, const char *text)
{
    write_files("\n//// addons/boats/$PBOPREFIX$\nz\\reed\\boats\n"
                "//// addons/boats/data/oar.p3d\n//// addons/boats/data/oar_co.png\n"
                "//// addons/boats/fnc/fn_moor.sqf\n//// m/sounds/horn.ogg\n"
                "//// addons/main/config.cpp\nclass CfgPatches { class reed_main {}; };\n"
                "//// addons/main/stringtable.xml\n<P>\n"
                "<Key ID=\"STR_reed_boats_oar\"><English>An `oar`</English></Key>\n"
                "<Key ID=\"STR_reed_name\"><English>Reed</English></Key></P>");
    remove("config.cpp");
    const size_t before = strcspn(text, "^");
    const char *whole =
        text_of("#define Q(x) #x\n#define CSTRING(x) Q($STR_reed_boats_##x)\n"
                "#define PATH(x) Q(\\z\\reed\\boats\\x)\n#define FUNC(x) Q(reed_fnc_##x)\n"
                "class CfgPatches { class reed_boats {}; };\n"
                "class CfgFunctions { class reed { class c { file = \"z\\reed\\boats\\fnc\"; "
                "class moor {}; }; }; };\n%.*s%s",
                (int)before, text, text[before] ? text + before + 1 : "");
    write_file(path, whole);
    editor_open_text(path, whole);
}

static const char *target_of(const char *path, const char *place)
{
    const cJSON *first = editor_ask("definition", path, place)->child;
    return first ? text_of("%s %s", string_at(first, "uri") + strlen(uri_of("")) + 1,
                           range_text(member_at(first, "range")))
                 : "";
}

static const char *definition(const char *text)
{
    open_with(CONFIG, text);
    return target_of(CONFIG, text);
}

static const char *offers(const char *path, const char *text)
{
    open_with(path, text);
    const char *labels = "";
    for (const cJSON *item = editor_ask("completion", path, text)->child; item; item = item->next)
        labels = text_of("%s%s|", labels, string_at(item, "label"));
    return labels;
}

Test(lsp_targets, hover_shows_a_string_s_text)
{
    open_with(CONFIG, "a = \"$STR_reed_name\"; b = CSTRING(oar);");
    expect_contains(string_at(editor_ask("hover", CONFIG, "reed_na^me"), "contents.value"),
                    "`STR_reed_name` in `stringtable.xml`\n\n```text\nReed\n```");
    expect_contains(string_at(editor_ask("hover", CONFIG, "(o^ar)"), "contents.value"), "An `oar`");
    expect_contains(string_at(editor_ask("hover", CONFIG, "= CS^TRING"), "contents.value"),
                    "An `oar`\n````\n\nMacro");
}

Test(lsp_targets, files_functions_and_keys_lead_to_their_definitions)
{
    const char *moor = "addons/boats/fnc/fn_moor.sqf 0:0-0:0";
    expect_text(definition("model = \"\\z\\reed\\boats\\da^ta\\oar\";"),
                "addons/boats/data/oar.p3d 0:0-0:0");
    expect_text(definition("a = PATH(data\\oa^r_co.paa);"), "addons/boats/data/oar_co.png 0:0-0:0");
    expect_text(definition("a = CSTRING(o^ar);"), "addons/main/stringtable.xml 1:9-1:27");
    expect_text(definition("a = \"call reed_fnc_m^oor\";"), moor);
    expect_text(definition("a = FUNC(m^oor);"), moor);
    expect_text(target_of(CONFIG, "class m^oor"), moor);
    expect_text(definition("a = PATH(go^ne.paa);"), "");
    open_with(MISSION, "sound[] = {\"sounds\\horn\"};");
    expect_text(target_of(MISSION, "ho^rn"), "m/sounds/horn.ogg 0:0-0:0");
}

Test(lsp_targets, paths_functions_and_keys_are_completed)
{
    expect_text(offers(CONFIG, "a = \"\\z\\^\";"), "reed|");
    expect_text(offers(CONFIG, "a = \"\\z\\reed\\boats\\data\\o^"), "oar.p3d|oar_co.png|");
    expect_text(offers(CONFIG, "a = PATH(data\\o^);"), "oar.p3d|oar_co.png|");
    expect_text(offers(CONFIG, "a = \"$^\";"), "STR_reed_boats_oar|STR_reed_name|");
    expect_text(offers(CONFIG, "a = CSTRING(o^);"), "oar|");
    expect_text(offers(CONFIG, "a = \"call reed_fnc_^\";"), "reed_fnc_moor|");
    expect_text(offers(CONFIG, "a = FUNC(m^);"), "moor|");
    expect_text(offers(CONFIG, "// z\\reed\\b^\n"), "");
    expect_text(offers(MISSION, "a = \"sounds\\^\";"), "horn.ogg|");
}

Test(lsp_targets, a_finding_goes_when_the_open_table_gets_the_key)
{
    open_with(CONFIG, "a = CSTRING(sail);");
    editor_pause();
    expect_contains(editor_shown(CONFIG), "addon/missing-string");
    editor_open("addons/main/stringtable.xml");
    editor_edit("addons/main/stringtable.xml", "boats_oar", "boats_sail");
    editor_pause();
    expect_lacks(editor_shown(CONFIG), "addon/missing-string");
}
