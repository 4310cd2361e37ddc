// --fix on class configs.
#include "project/drafts.h"
#include "tests/support/configs.h"

SUITE(fixes);

static const char *fixed(const char *text)
{
    write_files(text);
    shell("muster check config.cpp --fix");
    const Str result = str_trim(read_file("config.cpp"));
    return text_of("%.*s", (int)result.length, result.start);
}

static void expect_unchanged(const char *text)
{
    expect_text(fixed(text), text);
}

Test(fixes, give_the_value_that_was_meant)
{
    expect_cases(
        fixed, {"a = 2,\nb = \"x\",\nc[] = {1},\nd = 1;", "a = 2;\nb = \"x\";\nc[] = {1};\nd = 1;"},
        {"a = -0.5 * (w + 1)\nb = \\x\\y.paa // c\nc = 1e-3",
         "a = -0.5 * (w + 1);\nb = \\x\\y.paa; // c\nc = 1e-3;"},
        {"#define R(n) class n {}\nR(a)\nR(b)", "#define R(n) class n {}\nR(a);\nR(b);"});
    expect_unchanged("a = 2:\nb = 2 3\nc = (1\nd = 2 +\ne = 2\"\nf = 1;");
    expect_text(fixed("a = __EVAL(1+2),\nb = __EVAL(f(1))\n"),
                "a = __EVAL(1+2);\nb = __EVAL(f(1));");
    expect_unchanged("a = 2l\nb = __EVAL(1):\nc = __EVAL(1) x\nd = 1;");
    expect_unchanged("#define MORE\na = 10 MORE\nb = 1;");
}

Test(fixes, wait_until_the_braces_pair)
{
    expect_unchanged("class A {\n class B { x = 1; ;\n class C {};\n};");
    expect_unchanged("x = 1\nclass A {};\n};");
    expect_unchanged("x = 1\na[] = {1, 2;\ny = 2;");
}

Test(fixes, leave_notes_alone_unless_they_are_shown)
{
    expect_unchanged("class Default {}; class Hut: default {};");
    shell("muster check config.cpp --fix --format json");
    expect_contains(read_file("config.cpp").start, ": default");
    shell("muster check config.cpp --fix --notes");
    expect_contains(read_file("config.cpp").start, ": Default");
}

static const char *fixed_header(const char *other_includer)
{
    write_file("t.hpp", "mass = MASS\n");
    write_file("a.cpp", "#define MASS 1\n#include \"t.hpp\"\n");
    write_file("b.cpp", other_includer);
    shell("muster check a.cpp b.cpp --fix");
    return read_file("t.hpp").start;
}

Test(fixes, in_a_header_must_suit_every_includer)
{
    expect_cases(
        fixed_header, {"#define MASS 2\n#include \"t.hpp\"\n", "mass = MASS;\n"},
        {"#define MASS 2;\n#include \"t.hpp\"\n", "mass = MASS\n"},
        {"#define MASS 2\n#include \"t.hpp\"\n;", "mass = MASS\n"},
        {"#include \"t.hpp\"\n/* open", "mass = MASS\n"},
        {"#define MASS 2\nclass A {\n#include \"t.hpp\"\n};\nclass B {\n#include \"t.hpp\"\n; };",
         "mass = MASS\n"});
}

// The property

// Tokens with a space between them; a line break is a token too.
static const char sound_config[] =
    "class Base ; \n class Car : Base { \n scope = 2 ; \n mass = -1.5 ; \n name = \"car\" ; \n "
    "kind = house ; \n sum = __EVAL(1+2) ; \n wide = 0.5 * width ; \n seats [] = { 1 , \"two\" , { "
    "3 , 4 } } ; \n "
    "more [] += { } ; \n class Door { open = 1 ; tag = \"d\" ; } ; \n delete Roof ; \n "
    "class Seat : Door \n { \n last = 0x10 ; \n } ; \n } ; \n tail = 7 ; \n";

static const char *damaged_config(Random *random)
{
    static const char *const slips[] = {"",   "",  ";", ",",  ":",    ".",    "=",
                                        "{",  "}", "(", ")",  "[]",   "\"",   "'",
                                        "\\", "-", "7", "7l", "word", "class"};
    size_t count = 0;
    for (const char *c = sound_config; *c; c++) count += *c == ' ';
    const size_t victim = random_below(random, count);
    const char *slip = slips[random_below(random, COUNT_OF(slips))];
    const bool keeps_token = random_below(random, 3) == 0;

    Str rest = str_from(sound_config);
    for (size_t i = 0; i < victim; i++) str_cut(&rest, ' ');
    const Str before = str_between(sound_config, rest.start);
    const Str token = str_cut(&rest, ' ');
    if (str_is(token, "class") && *slip == '\0') slip = "Class";
    const bool stays = keeps_token || str_is(token, "\n");
    return text_of("%.*s%.*s %s %s", (int)before.length, before.start,
                   stays ? (int)token.length : 0, token.start, slip, rest.start);
}

static bool may_change_any(void *context, const char *path)
{
    (void)context;
    (void)path;
    return true;
}

static size_t count_faults(const Project *project)
{
    return project_count(project, SEVERITY_ERROR) + project_count(project, SEVERITY_WARNING);
}

static Project *open_text(const char *text)
{
    static const char *const paths[] = {"config.cpp"};
    write_file(paths[0], text);
    Project *project = project_open(test_arena()->memory,
                                    &(ProjectRequest){.paths = {paths, 1}, .stage = STAGE_CHECK});
    cr_assert(project);
    return project;
}

Test(fixes, never_turn_a_finding_into_a_silent_change)
{
    Project *sound = open_text(sound_config);
    cr_assert(count_faults(sound) == 0);
    Random random = {11};
    size_t restored = 0;
    for (int round = 0; round < 2000; round++) {
        const char *text = damaged_config(&random);
        Project *damaged = open_text(text);
        const Drafts drafts = fixes_draft(
            test_arena(), damaged, &(FixOptions){SEVERITY_WARNING, .may_change = may_change_any});
        project_free(damaged);
        if (drafts.count == 0) continue;

        Project *after = open_text(drafts.items[0].after.start);
        if (count_faults(after) == 0) {
            cr_expect(!cfg_first_difference(&sound->units.items[0]->config.file->root,
                                            &after->units.items[0]->config.file->root),
                      "%s\nbecame\n%s", text, drafts.items[0].after.start);
            restored++;
        }
        project_free(after);
    }
    project_free(sound);
    cr_expect(restored > 50, "only %zu were fixed", restored);
}
