// References and workspace symbols.
#include "tests/support/editor.h"

#include "lsp/rpc.h"

EDITOR_SUITE(lsp_references);

#define A "addons/a/config.cpp"
#define B "addons/b/config.cpp"
#define PATCHES_A "class CfgPatches {class a {requiredAddons[] = {};};};\n"
#define PATCHES_B "class CfgPatches {class b {requiredAddons[] = {\"a\"};};};\n"

static const char *location_text(const cJSON *location)
{
    const char *path = string_at(location, "uri") + strlen(uri_of("x")) - 1;
    return text_of("%s %s", path, range_text(member_at(location, "range")));
}

static const char *locations_text(const cJSON *list)
{
    const char *text = "";
    for (const cJSON *item = list->child; item; item = item->next)
        text = text_of("%s%s\n", text, location_text(item));
    return text;
}

static const char *uses(const char *path, const char *place)
{
    return locations_text(editor_ask("references", path, place));
}

static const char *uses_and_declarations(const char *path, int line, int character)
{
    cJSON *reply = cJSON_Parse(editor_send(
        message_of("{'jsonrpc':'2.0','id':1,'method':'textDocument/references','params':{"
                   "'textDocument':{'uri':'%s'},'position':{'line':%d,'character':%d},"
                   "'context':{'includeDeclaration':true}}}",
                   uri_of(path), line, character)));
    const char *text = locations_text(member_at(reply, "result"));
    cJSON_Delete(reply);
    return text;
}

// Classes

Test(lsp_references, a_class_is_found_in_every_addon_and_its_namesakes_are_not)
{
    write_file(A, PATCHES_A "class V {\nclass Car {};\nclass Van: Car {};\n};\n"
                            "class W {class Car {}; class X: Car {}; s = Car;};\n");
    write_file(B, PATCHES_B "class V {\nclass Car;\nclass Bus: CAR {};\n};\n");
    editor_open(B);
    expect_text(uses(B, "class C^ar;"), A " 3:11-3:14\n" B " 3:11-3:14\n");
    expect_text(uses_and_declarations(B, 3, 12),
                A " 2:6-2:9\n" A " 3:11-3:14\n" B " 2:6-2:9\n" B " 3:11-3:14\n");
    editor_open(A);
    expect_text(uses(A, "s = C^ar"), "");
}

Test(lsp_references, a_declaration_stands_for_the_inherited_class)
{
    editor_open_text("a.cpp", "class A {class T {};};\n"
                              "class B: A {class T;};\n"
                              "class C: B {class T: T {};};\n"
                              "class D: C {class T: T {};};\n");
    expect_text(uses_and_declarations("a.cpp", 1, 18),
                "a.cpp 0:15-0:16\na.cpp 1:18-1:19\na.cpp 2:21-2:22\n");
    expect_text(uses("a.cpp", "C: B {class ^T"), "a.cpp 3:21-3:22\n");
}

Test(lsp_references, what_a_later_addon_deletes_or_rebases_is_still_found)
{
    write_file(A, PATCHES_A "class P {};\nclass Q: P {};\n"
                            "class R: P {class I {}; class J: I {};};\n");
    write_file(B, PATCHES_B "class O {};\nclass Q: O {};\ndelete R;\n");
    editor_open(A);
    expect_text(uses(A, "class ^P {"), A " 2:9-2:10\n" A " 3:9-3:10\n");
    expect_text(uses(A, "Q: ^P"), A " 2:9-2:10\n" A " 3:9-3:10\n");
    expect_text(uses(A, "class ^R"), B " 3:7-3:8\n");
    expect_text(uses(A, "class ^I"), A " 3:33-3:34\n");
}

Test(lsp_references, a_name_that_a_macro_makes_is_found_at_the_call)
{
    editor_open_text("a.cpp", "#define G(x) my_##x\nclass G(car) {};\nclass B: my_car {};\n");
    expect_text(uses("a.cpp", "G(c^ar)"), "a.cpp 2:9-2:15\n");
    expect_text(uses_and_declarations("a.cpp", 2, 10), "a.cpp 1:6-1:12\na.cpp 2:9-2:15\n");
}

// Macros

Test(lsp_references, a_macro_is_found_in_calls_bodies_and_directives)
{
    editor_open_text("a.cpp", "a = M;\n"
                              "#define M 1\n"
                              "#define N(x) x + M\n"
                              "#define O(M) M\n"
                              "#ifdef M\n"
                              "b = N(M); c = \"M\"; d = MM; // M\n"
                              "#endif\n"
                              "#undef M\n"
                              "e = M;\n");
    const char *expected = "a.cpp 2:17-2:18\na.cpp 4:7-4:8\na.cpp 5:6-5:7\na.cpp 7:7-7:8\n";
    expect_text(uses("a.cpp", "N(^M)"), expected);
    expect_text(uses("a.cpp", "#undef ^M"), expected);
    expect_text(uses_and_declarations("a.cpp", 1, 8), text_of("a.cpp 1:8-1:9\n%s", expected));
}

Test(lsp_references, addons_share_the_macros_of_a_header_but_not_their_own)
{
    write_file("addons/m.hpp", "#define SHARED OWN\n#ifdef DEBUG\n#endif\n");
    write_file(A, PATCHES_A "#define OWN 1\n#include \"../m.hpp\"\nx = SHARED; y = OWN;\n");
    write_file(B, PATCHES_B "#define OWN 2\n#include \"../m.hpp\"\nx = SHARED; y = OWN;\n"
                            "#ifndef DEBUG\n#endif\n");
    editor_open(B);
    expect_text(uses(B, "x = ^SHARED"), A " 3:4-3:10\n" B " 3:4-3:10\n");
    expect_text(uses(B, "y = ^OWN"), B " 3:16-3:19\naddons/m.hpp 0:15-0:18\n");
    expect_text(uses(B, "#ifndef ^DEBUG"), B " 4:8-4:13\naddons/m.hpp 1:7-1:12\n");
}

// Workspace symbols

// A line for each.
static const char *symbols(const char *query)
{
    cJSON *reply = cJSON_Parse(editor_send(message_of(
        "{'jsonrpc':'2.0','id':1,'method':'workspace/symbol','params':{'query':'%s'}}", query)));
    const char *text = "";
    for (const cJSON *item = member_at(reply, "result")->child; item; item = item->next) {
        const char *container = string_at(item, "containerName");
        text = text_of("%s%s (%s) %s\n", text, string_at(item, "name"), container ? container : "",
                       location_text(member_at(item, "location")));
    }
    cJSON_Delete(reply);
    return text;
}

Test(lsp_references, symbols_are_found_with_no_file_open_and_the_best_come_first)
{
    write_file("addons/m.hpp", "#define CARGO(x) my_##x\n");
    write_file(A, PATCHES_A "#include \"../m.hpp\"\n"
                            "class V {class Crater {}; class W {class CARGO(car) {};};};\n");
    write_file(B, PATCHES_B "#include \"../m.hpp\"\nclass Car {}; class Carp;\n");
    write_file("tool/config.cpp", "namespace tool {\nclass Car {};\n}\n");
    editor_initialize();
    expect_text(symbols("cAr"), "Car () " B " 2:6-2:9\n"
                                "CARGO () addons/m.hpp 0:8-0:13\n"
                                "my_car (V >> W) " A " 2:41-2:51\n"
                                "Crater (V) " A " 2:15-2:21\n");
    expect_text(symbols("boat"), "");

    editor_open(B);
    editor_edit(B, "Car {", "Boat {");
    expect_text(symbols("boat"), "Boat () " B " 2:6-2:10\n");
    editor_open_text("layers.cfg", "class Boats {};");
    expect_contains(symbols("boat"), "Boats () layers.cfg");
    expect_contains(
        editor_send(message_of("{'jsonrpc':'2.0','id':1,'method':'workspace/symbol','params':{}}")),
        "-32602");
}

Test(lsp_references, the_limit_on_symbols_keeps_the_exact_match)
{
    shell("(seq -f 'class Car%g {};' 600; echo 'class Car {};') > config.cpp");
    editor_initialize();
    const char *found = symbols("car");
    expect_contains(found, "Car499 ");
    expect_lacks(found, "Car500 ");
    expect_contains(found, "Car () config.cpp 600:6-600:9\n");
}
