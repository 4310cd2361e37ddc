#include "tests/support/configs.h"

SUITE(classes);

Test(classes, values_are_inherited_but_not_taken_from_outer_classes)
{
    const char *text = "top = 1; class A { x = 1; y = 2; class In { z = 3; }; }; class B: a { Y = "
                       "5; }; class C: B { class In {}; };";
    expect_text(value_at(text, "b >> X"), "1");
    expect_text(value_at(text, "B"), "{\"x\":1,\"Y\":5,\"In\":{\"z\":3}}");
    expect_text(value_at(text, "B >> top"), "absent");
    expect_text(value_at(text, "C >> In >> z"), "absent");
}

Test(classes, a_base_is_sought_in_own_then_inherited_then_outer_members)
{
    const char *text =
        "class T { v = \"outer\"; }; class A { class T { v = \"inherited\"; }; };\n"
        "class B: A { class T: T { w = 1; }; class U: T {}; }; class C { class T: T {}; };\n"
        "class D: A { class T; class U: T {}; };";
    expect_text(findings(text), "");
    expect_text(value_at(text, "B >> U"), "{\"v\":\"inherited\",\"w\":1}");
    expect_text(value_at(text, "C >> T >> v"), "\"outer\"");
    expect_text(value_at(text, "D >> U >> v"), "\"inherited\"");
}

Test(classes, an_unknown_base_says_what_to_do)
{
    expect_contains(messages("class B: A {};\nclass A {};"), "only defined further down@2:7");
    expect_contains(messages("class Car;\nclass B: Cra {};"), "did you mean 'Car'?");
    expect_contains(messages("class Car;\nclass B: Car { class Turrets: Turrets {}; };"),
                    "inside the base of 'B'");
    expect_contains(messages("class A { class B: A {}; };"), "until its own body has closed");
    expect_cases(findings, {"class A { class T; }; class B: T {};", "config/unknown-base@1:32"},
                 {"class A: A {};", "config/unknown-base@1:10"},
                 {"x = 1; class A: x {};", "config/unknown-base@1:17"});
}

Test(classes, any_two_members_of_one_name_clash)
{
    expect_cases(
        rules_broken, {"class A; class A {};", "config/duplicate-member"},
        {"a = 1; A[] = {};", "config/duplicate-member"},
        {"a = 1; class a {};", "config/duplicate-member"},
        {"a[] = {1}; a[] += {2};", "config/duplicate-member"},
        {"class A { class T {}; }; class B: A { class T; class T; };", "config/duplicate-member"},
        {"class A { x = 1; }; class B { x = 1; };", ""});
}

Test(classes, appending_needs_a_direct_base_that_states_the_array)
{
    const char *text =
        "class A { a[] = {1, 2}; }; class B: A { a[] += {3}; }; class C: B { a[] += {4}; };\n"
        "class D: A {}; class E: D { a[] += {5}; }; class F: B {}; class G: A { a[] -= {1}; };";
    expect_text(value_at(text, "B >> a"), "[1,2,3]");
    expect_text(value_at(text, "C >> a"), "[4]");
    expect_text(value_at(text, "E >> a"), "[5]");
    expect_text(value_at(text, "F >> a"), "[1,2,3]");
    expect_text(value_at(text, "G >> a"), "[2]");
}

Test(classes, delete_removes_a_class_unless_it_is_inherited_from)
{
    expect_text(value_at("class A {}; class B {}; delete A;", ""), "{\"B\":{}}");
    expect_text(value_at("class A {}; class B: A {}; delete A;", ""), "{\"A\":{},\"B\":{}}");
    expect_text(value_at("class A { class X {}; class Y {}; }; class B: A { delete X; };", "B"),
                "{\"Y\":{}}");
}

Test(classes, a_later_config_merges_classes_and_replaces_values_and_bases)
{
    write_file("a.cpp", "class P { p = 1; }; class A: P { x = 1; y[] = {1}; class In { i = 1; }; "
                        "}; class B: A {}; class C: P {};");
    write_file("b.cpp",
               "class P; class A: P { x = 2; y[] += {2}; class In { j = 2; }; }; class C {};");
    const Outcome outcome =
        shell("muster get a.cpp b.cpp B | tr -d ' \t\n'; muster get a.cpp b.cpp C | tr -d ' \t\n'");
    expect_text(outcome.out, "{\"p\":1,\"x\":2,\"y\":[1,2],\"In\":{\"i\":1,\"j\":2}}{}");
}

Test(classes, a_merge_cannot_make_a_class_its_own_ancestor)
{
    write_file("a.cpp", "class A { x = 1; }; class B: A {};");
    write_file("b.cpp", "class B; class A: B {};");
    expect_text(shell("muster get a.cpp b.cpp 'B >> x'").out, "1\n");
}

Test(classes, long_chains_give_the_nearest_value)
{
    enum { DEPTH = 1100 };
    Buffer text = {.memory = test_arena()->memory};
    buffer_format(&text, "class C0 { v = 0; own0 = 0; };\n");
    for (int i = 1; i <= DEPTH; i++) {
        buffer_format(&text, "class C%d: C%d { own%d = %d; %s };\n", i, i - 1, i, i,
                      i % 37 == 0 ? text_of("v = %d;", i) : "");
    }
    Project *project =
        open_project(write_bytes("config.cpp", buffer_finish(&text, test_arena())), STAGE_MERGE);
    const Class *root = &project->assemblies.items[0]->tree->root;
    for (int i = 0; i <= DEPTH; i++) {
        const Class *class = class_find(root, str_from(text_of("C%d", i))).class;
        cr_assert(cfg_scalar(&class_find(class, STR("v")).entry->value).integer == i - i % 37);
        cr_assert(class_find(class, str_from(text_of("own%d", i / 3))).entry);
        cr_assert(!class_find(class, str_from(text_of("own%d", i + 1))).entry);
    }
    project_free(project);
}
