// The files and strings that configs name.
#include "tests/support/configs.h"

#include "tests/support/pbo_files.h"

SUITE(references);

#define PATCH(name, required) \
    "class CfgPatches { class " name " { units[] = {}; requiredAddons[] = {" required "}; }; };\n"
#define REED PATCH("reed", "")
#define PREFIX "\n//// $PBOPREFIX$\nreed"
#define FUNCTIONS(tag) "class CfgFunctions { class reed { " tag " }; };"

static void as_reference(Buffer *out, const Diagnostic *finding)
{
    const RuleId rule = finding->rule;
    if (rule != RULE_ADDON_MISSING_FILE && rule != RULE_ADDON_MISSING_STRING &&
        rule != RULE_ADDON_MISSING_FUNCTION && rule != RULE_STRINGTABLE_DUPLICATE_KEY)
        return;
    buffer_format(out, "%s%s%s\n", finding->message, finding->help ? "; " : "",
                  finding->help ? finding->help : "");
}

// In the text and in the result, ` stands for a double quote and | for a backslash.
static void lay_out(const char *files)
{
    shell("rm -rf ./*");
    char *text = arena_string(test_arena(), str_from(files));
    for (char *c = text; *c; c++) *c = (char)(*c == '`' ? '"' : *c == '|' ? '\\' : *c);
    write_files(text);
    if (str_trim(read_file("config.cpp")).length == 0) remove("config.cpp");
}

static const char *found_in(const char *path)
{
    char *text = arena_string(test_arena(),
                              str_trim(str_from(checked(as_reference, .paths = STRINGS(path)))));
    for (char *c = text; *c; c++) *c = (char)(*c == '\\' ? '|' : *c);
    return text;
}

static const char *missing(const char *files)
{
    lay_out(files);
    return found_in(".");
}

static const char *summary(void)
{
    return shell("muster check").err;
}

// `count` lines, numbered between `before` and `after`.
static const char *numbered(const char *before, const char *after, size_t count)
{
    const char *text = "";
    for (size_t i = 0; i < count; i++)
        text = text_of("%sa%zu = `%s%zu%s`;\n", text, i, before, i, after);
    return text;
}

// Files

static const char *value_in_addon(const char *entry)
{
    return missing(text_of(REED "%s" PREFIX "\n//// data/oar.p3d\n//// data/oar_co.png\n"
                                "//// sound/horn.ogg\n//// sound/bell.wav\n//// init.sqf",
                           entry));
}

Test(references, a_path_under_the_prefix_must_lead_to_a_file)
{
    expect_cases(
        value_in_addon, {"a = `|REED/Data|OAR.p3d`;", ""},
        {"a = `reed|ui|menu.layout`;", "there is no file 'reed|ui|menu.layout'"},
        {"a = `|reed|sounds|horn.ogg`;",
         "there is no file '|reed|sounds|horn.ogg'; did you mean '|reed|sound|horn.ogg'?"},
        {"a = `|rede|sound|horn.ogg`;",
         "there is no file '|rede|sound|horn.ogg'; did you mean '|reed|sound|horn.ogg'?"},
        {"a = `reed|horn.ogg`;",
         "there is no file 'reed|horn.ogg'; did you mean 'reed|sound|horn.ogg'?"},
        {"a = `reed|x.paa`; b[] = {{`reed|x.paa`}};", "there is no file 'reed|x.paa'"},
        {"a = `|other|x.paa`; b = `|a3|x.paa`; c = `|rede|x.paa`;", ""},
        {"a = `reed|%1.paa`; b = `Reed/Marsh`; c = `reed|..|x.paa`; d = `reed|data|`;", ""});
}

Test(references, extensions_are_added_and_converted_as_the_game_and_the_packer_do)
{
    expect_cases(value_in_addon,
                 {"model = `reed|data|oar`; picture = `reed|data|oar_co`; "
                  "sound[] = {`reed|sound|horn`};",
                  ""},
                 {"a = `reed|data|oar_co.paa`; b = `reed|data|oar_co.tga`; "
                  "c = `reed|sound|bell.wss`; d = `reed|data|oar_`;",
                  ""},
                 {"model = `reed|data|oar_co`;", "there is no file 'reed|data|oar_co'"},
                 {"a = `reed|data|oar.rvmat`;", "there is no file 'reed|data|oar.rvmat'"},
                 {"a = `reed|sound|horn.wss`;",
                  "there is no file 'reed|sound|horn.wss'; did you mean 'reed|sound|horn.ogg'?"},
                 {"picture = `reed|data|oar_co.pa`;", ""}); // config/odd-extension has that
}

Test(references, paths_in_code_are_followed_unless_they_are_joined_or_tested)
{
    expect_cases(value_in_addon, {"a = `execVM '|reed|init.sqf'`;", ""},
                 {"a = `execVM '|reed|exit.sqf'`;", "there is no file '|reed|exit.sqf'"},
                 {"a = `execVM ``reed|exit.sqf```;", "there is no file 'reed|exit.sqf'"},
                 {"a = `execVM (root + '|reed|exit.sqf')`;", ""},
                 {"a = `if (fileExists 'reed|exit.sqf') then {}`;", ""});
}

Test(references, a_material_s_textures_are_followed)
{
    expect_text(missing(REED PREFIX "\n//// hull_co.paa\n//// hull.rvmat\n"
                                    "class Stage1 { texture = `reed|hull_co.tga`; };\n"
                                    "class Stage2 { texture = `reed|deck.paa`; };\n"
                                    "class Stage3 { texture = `#(argb,8,8,3)color(1,1,1,1)`; };"),
                "there is no file 'reed|deck.paa'");
}

Test(references, a_prefix_is_inferred_from_folders_names_and_paths)
{
    expect_cases(
        missing,
        {"\n//// Fen/config.cpp\n" REED "a = `Fen|x.paa`; b = `Other|x.paa`;",
         "there is no file 'Fen|x.paa'"},
        {REED "a = `reed|x.paa`;", "there is no file 'reed|x.paa'"},
        {"\n//// Fen/config.cpp\n" REED "a = `me|Fen|a.paa`; b = `me|Fen|x.p3d`;\n//// Fen/a.paa",
         "there is no file 'me|Fen|x.p3d'"},
        {"\n//// Scripts/config.cpp\n" REED "class CfgMods { class M { dir = `Fen`; "
         "inputs = `Fen/Scripts/in.xml`; }; }; a = `Fen|data|x.p3d`; b = `Fen|Boats|x.p3d`;"
         "\n//// Scripts/in.xml\n//// data/a.paa",
         "there is no file 'Fen|data|x.p3d'"},
        {REED "a = `q|a.paa`; b = `q|b.paa`; c = `q|x.p3d`;\n//// a.paa\n//// b.paa",
         "there is no file 'q|x.p3d'"},
        // A copy of one file of the game or of another mod shows no prefix.
        {REED "a = `q|data|a.paa`; b = `q|data|x.p3d`; c = `dz|data|a.paa`; d = `dz|data|x.p3d`;"
              "\n//// data/a.paa",
         ""});
    expect_contains(summary(), "the paths in 1 addon whose prefix is not known");
    expect_contains(summary(), "4 paths into the game or other mods");
}

Test(references, a_mod_with_its_main_addon_owns_the_folder_of_addons)
{
    const char *boats = "\n//// addons/boats/$PBOPREFIX$\nz|reed|addons|boats\n"
                        "//// addons/boats/config.cpp\n" REED "a = `|z|reed|addons|oars|x.paa`;";
    expect_text(missing(boats), "");
    expect_text(missing(text_of("%s\n//// addons/main/$PBOPREFIX$\nz|reed|addons|main", boats)),
                "there is no file '|z|reed|addons|oars|x.paa'");
}

Test(references, an_archive_is_followed_as_a_folder)
{
    write_pbo("a.pbo", "config.cpp",
              STR(REED "a = \"x\\boats\\config.cpp\"; b = \"x\\boats\\data\\x.paa\";"));
    expect_text(found_in("a.pbo"), "there is no file 'x|boats|data|x.paa'");
}

static const char *functions_in_addon(const char *tag)
{
    return missing(
        text_of(REED FUNCTIONS("%s") PREFIX "\n//// fnc/fn_moor.sqf\n//// fnc/fn_sail.fsm", tag));
}

Test(references, functions_imply_their_files)
{
    expect_cases(
        functions_in_addon,
        {"class c { file = `|reed|fnc`; class moor {}; class sail { ext = `.fsm`; }; };", ""},
        {"class c { file = `reed|fnc`; class row {}; };", "there is no file 'reed|fnc|fn_row.sqf'"},
        {"file = `reed`; class fnc { class moor {}; class row {}; };",
         "there is no file 'reed|fnc|fn_row.sqf'"},
        {"class c { file = `reed|fnc`; class row { file = `reed|row.sqf`; }; };",
         "there is no file 'reed|row.sqf'"},
        {"class c { file = `reed|fcn`; class moor {}; class sail { ext = `.fsm`; }; };",
         "there is no folder 'reed|fcn'; did you mean 'reed|fnc'?"},
        {"class c { class row { preInit = 1; }; };", ""});
}

static const char *module_folders(const char *files)
{
    return missing(text_of(REED "class CfgMods { class reed { class defs { class worldScriptModule "
                                "{ files[] = {%s}; }; }; }; };" PREFIX "\n//// scripts/4_World/a.c",
                           files));
}

Test(references, script_modules_are_folders_and_stock_ones_may_be_unused)
{
    expect_cases(module_folders, {"`reed/scripts/4_World`, `reed/scripts/3_Game`", ""},
                 {"`reed/scripts/4_Wrold`", "there is no folder 'reed/scripts/4_Wrold'; did you "
                                            "mean 'reed/scripts/4_World'?"},
                 {"`reed/code/4_World`", "there is no folder 'reed/code/4_World'; did you mean "
                                         "'reed/scripts/4_World'?"},
                 {"`reed/scripts/Boats`", "there is no folder 'reed/scripts/Boats'"});
}

static const char *in_mission(const char *entries)
{
    return missing(text_of("\n//// m/description.ext\n%s\n//// m/stuff/bell.ogg\n//// m/cover.png\n"
                           "//// m/functions/boats/fn_moor.sqf",
                           entries));
}

Test(references, a_mission_s_paths_start_at_its_folder)
{
    expect_cases(
        in_mission, {"sound[] = {`|stuff|bell`}; a = `stuff|bell.ogg`;", ""},
        {"sound[] = {`|stuff|horn.ogg`};", "there is no file '|stuff|horn.ogg'"},
        {"sound[] = {`fx|near|horn.ogg`};", "there is no file 'fx|near|horn.ogg'"},
        {"loadScreen = `splash|x.paa`;", "there is no file 'splash|x.paa'"},
        {"loadScreen = `reed_ui|x.paa`; picture = `reed|ui|x.paa`;", ""},
        {FUNCTIONS("class a { file = `core|oars`; class row {}; };"),
         "there is no folder 'core|oars'"},
        {FUNCTIONS("class a { file = `reed_code|oars`; class row {}; };"), ""},
        {"a = `images|x.paa`;", "there is no file 'images|x.paa'"},
        {"a = `stuf|bell.ogg`;",
         "there is no file 'stuf|bell.ogg'; did you mean 'stuff|bell.ogg'?"},
        {"loadScreen = `cover.paa`;", "there is no file 'cover.paa'; did you mean 'cover.png'?"},
        {"action = `execVM 'row.sqf'`;", "there is no file 'row.sqf'"},
        {"a = `mod|x.paa`; b = `|stuff|x.paa`; mine = `x.paa`; sound[] = {`@stuff|x.ogg`};", ""},
        {FUNCTIONS("class boats { class moor {}; class row {}; };"),
         "there is no file 'functions|boats|fn_row.sqf'"});
    expect_text(missing("\n//// mission.sqm\ninit = `execVM 'scripts|a.sqf'`;"), "");
}

Test(references, a_tree_without_its_assets_gets_one_line)
{
    expect_text(
        missing(text_of(REED "%s b = `reed|x.sqf`; c = `reed|logo.paa`;" PREFIX "\n//// logo.paa",
                        numbered("reed|boat", ".p3d", 12))),
        "there is no file 'reed|x.sqf'");
    expect_contains(summary(), "12 references to files of a sort that this tree leaves out");
    expect_text(missing(REED "worldName = `reed|fen.wrp`;" PREFIX "\n//// fen.hpp"), "");
    expect_text(missing(text_of(REED "%s" PREFIX, numbered("reed|old|deep|a", ".ogg", 6))),
                "there is no folder 'reed|old'");
}

// Strings

#define KEY(name) "<Key ID=`" name "`><English>" name "</English></Key>"
#define TABLE(path, keys) "\n//// " path "stringtable.xml\n<Project>" keys "</Project>"

static const char *key_in_addon(const char *value)
{
    return missing(text_of("#define Q(x) #x\n#define CSTRING(x) Q($STR_reed_##x)\n" REED
                           "a = %s;" TABLE("", KEY("STR_reed_boat") KEY("STR_fen_name")
                                                   KEY("STR_A3_copy") KEY("STR_ACE_extra")),
                           value));
}

Test(references, only_the_mod_s_own_keys_must_be_in_a_table)
{
    expect_cases(
        key_in_addon, {"`$str_REED_boat`", ""}, {"CSTRING(boat)", ""},
        {"CSTRING(oar)", "no string table has 'STR_reed_oar'"},
        {"$STR_reed_oar; b = `#STR_reed_oar`", "no string table has 'STR_reed_oar'"},
        {"`$STR_fen_title`", "no string table has 'STR_fen_title'"},
        {"`$STR_red_boat`", "no string table has 'STR_red_boat'; did you mean 'STR_reed_boat'?"},
        {"`$STR_A3_other`; b = `$STR_ACE_other`; c = `$STR_other_x`; d = `$STR_LINE`", ""},
        {"`STR_reed_oar`; b = `$STR_reed_%1`", ""});
}

Test(references, a_key_may_be_in_an_addon_that_is_absent_underneath_or_excluded)
{
    expect_text(missing(PATCH("reed_boats", "`reed_main`") "a = `$STR_reed_main_name`;\n"
                                                           "b = `$STR_reed_boats_name`;"),
                "no string table has 'STR_reed_boats_name'");
    lay_out("\n//// mod/config.cpp\n" REED "a = `$STR_reed_boat`;\n//// game/config.cpp\n" PATCH(
        "game", "") TABLE("game/", KEY("STR_reed_boat")));
    expect_text(found_in("mod"), "no string table has 'STR_reed_boat'");
    expect_lacks(shell("muster check mod --base game").out, "missing-string");
    expect_lacks(shell("muster check . --exclude game").out, "missing-string");
}

Test(references, tables_that_are_left_out_or_unreadable_get_one_line)
{
    expect_text(missing(text_of(REED "%s", numbered("$STR_reed_a", "", 10))), "");
    expect_contains(summary(), "10 strings whose table is left out or cannot be read");
    expect_text(missing(REED "a = `$STR_reed_a`;\n//// stringtable.bin"), "");
    expect_contains(summary(), "1 string whose table");
    expect_text(missing(text_of(REED "%s" TABLE("", KEY("STR_reed_boat")),
                                numbered("$STR_reed_a", "", 20))),
                "no string table has 'STR_reed_a0'; 19 more keys of this config are missing too");
}

Test(references, a_key_may_not_be_in_a_table_twice_nor_differ_between_addons)
{
    expect_text(missing(REED TABLE("", KEY("STR_a") KEY("str_A"))),
                "the table already has 'str_A'");
    const char *two = REED TABLE("", KEY("STR_a")) "\n//// b/config.cpp\n" PATCH("b", "");
    expect_text(missing(text_of("%s" TABLE("b/", KEY("STR_a")) TABLE("m/", KEY("str_A")), two)),
                "");
    expect_text(missing(text_of("%s" TABLE("b/", KEY("str_A")), two)),
                "'str_A' has another text in stringtable.xml");
}

Test(references, a_named_table_is_checked_and_nothing_else)
{
    lay_out(TABLE("", KEY("STR_a") KEY("STR_a")));
    expect_text(reported("stringtable.xml"), "stringtable/duplicate-key@stringtable.xml:1");
    expect_contains(shell("muster inspect stringtable.xml").err, "can only be checked");
}

Test(references, the_nearest_file_of_the_same_name_is_suggested)
{
    expect_text(missing(REED "a = `reed|m|img|x.paa`;" PREFIX
                             "\n//// a/x.paa\n//// m/pics/x.paa\n//// z/x.paa"),
                "there is no file 'reed|m|img|x.paa'; did you mean 'reed|m|pics|x.paa'?");
}

Test(references, a_key_after_localize_is_followed)
{
    expect_text(missing(REED "a = `hint localize 'STR_reed_oar'`; c = `hint 'STR_reed_x'`;\n"
                             "b = `localize ('STR_reed_' + _x)`;"),
                "no string table has 'STR_reed_oar'");
}

// Functions

static const char *with_functions(const char *rest)
{
    return missing(text_of(REED FUNCTIONS("class boats { class moor {}; };") "\n%s", rest));
}

#define ROW "a = `[] call reed_fnc_row`;"

Test(references, a_called_function_of_the_mod_s_own_must_be_defined)
{
    expect_cases(
        with_functions, {"a = `call REED_fnc_Moor; call other_fnc_row`;", ""},
        {ROW "b[] = {`0 spawn reed_fnc_row`};", "there is no function 'reed_fnc_row'"},
        {"a = `call reed_fnc_mor`;",
         "there is no function 'reed_fnc_mor'; did you mean 'reed_fnc_moor'?"},
        {ROW "\n//// a.sqf\ncall reed_fnc_row;", "there is no function 'reed_fnc_row'"},
        {"a = `if (!isNil 'reed_fnc_row') then {call reed_fnc_row}`;", ""},
        {ROW "\n//// a.sqf\nreed_fnc_row = {};", ""}, {ROW "\n//// a.hpp\nPREP(row);", ""},
        {ROW "\n//// a.sqf\nmissionNamespace setVariable [format [`reed_fnc_%1`, _x], {}];", ""},
        {ROW "\n//// reed_fnc_row.sqf", ""}, {ROW "\n//// row.sqf", ""},
        {ROW "\n//// fn_row.sqf", "there is no function 'reed_fnc_row'"},
        {ROW "\n//// b/config.cpp\n" PATCH("b", "`reed_core`"), ""});
}
