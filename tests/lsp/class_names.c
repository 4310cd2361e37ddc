// Definitions and completion for values that name classes and bones.
#include "tests/support/editor.h"

#include "lsp/rpc.h"

EDITOR_SUITE(lsp_class_names);

#define GUNS "addons/guns/config.cpp"

static void open_guns(const char *text)
{
    write_file("addons/ammo/config.cpp",
               "class CfgPatches { class reed_ammo { units[] = {}; }; };\n"
               "class CfgAmmo { class reed_ball {}; class reed_shot {}; };\n"
               "class CfgVehicles { class reed_heron {}; };");
    write_file(GUNS, text_of("class CfgPatches { class reed_guns { requiredAddons[] = "
                             "{\"reed_ammo\"}; }; };\n%s",
                             text));
    editor_open(GUNS);
}

static const char *definition(const char *place)
{
    const cJSON *item = editor_ask("definition", GUNS, place)->child;
    return item ? text_of("%s %s", string_at(item, "uri") + strlen(uri_of("addons")) + 1,
                          range_text(member_at(item, "range")))
                : "";
}

static const char *offered(const char *place)
{
    const char *text = "";
    for (const cJSON *item = editor_ask("completion", GUNS, place)->child; item; item = item->next)
        text = text_of("%s%s|", text, string_at(item, "textEdit.newText"));
    return text;
}

Test(lsp_class_names, a_name_leads_to_its_class_in_any_addon)
{
    open_guns(
        "#define Q(x) #x\n"
        "class CfgMagazines { class M { ammo = Q(reed_shot); text = \"reed_ball\"; }; };\n"
        "class CfgWeapons { class W { modes[] = {\"One\"}; class One {}; }; };\n"
        "class CfgSkeletons { class S { skeletonBones[] = {\"a\", \"\", \"b\", \"A\"}; }; };\n"
        "class AmbientA3 { class R { class Species { class reed_heron {}; }; }; };");
    expect_text(definition("{\"reed_^ammo"), "ammo/config.cpp 0:25-0:34");
    expect_text(definition("Q(reed_^shot"), "ammo/config.cpp 1:42-1:51");
    expect_text(definition("\"reed_^ball"), "");
    expect_text(definition("{\"O^ne"), "guns/config.cpp 3:54-3:57");
    expect_text(definition("\"^A\""), "guns/config.cpp 4:51-4:52");
    expect_text(definition("class reed_^heron"), "ammo/config.cpp 2:26-2:36");
}

Test(lsp_class_names, the_classes_of_the_right_root_are_offered)
{
    open_guns(
        "class CfgMagazines {\nclass M { ammo = \"re\"; text = \"te\"; };\nclass N { ammo = r; "
        "};\n};\n"
        "class CfgSkeletons { class S { skeletonBones[] = {\"a\", \"\", \"b\", \"x\"}; }; };");
    expect_text(offered("ammo = \"re^"), "reed_ball|reed_shot|");
    expect_text(offered("ammo = r^"), "\"reed_ball\"|\"reed_shot\"|");
    expect_text(offered("\"te^"), "");
    expect_text(offered("\"x^"), "a|b|");
}

Test(lsp_class_names, a_list_that_is_still_open_is_completed)
{
    open_guns("class CfgMagazines { class reed_box {}; };\nclass CfgWeapons { class W "
              "{\nmagazines[] = {\"re");
    expect_text(offered("magazines[] = {\"re^"), "reed_box|");
}
