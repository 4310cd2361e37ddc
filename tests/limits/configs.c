// The limits on class configs and their expressions.
#include "tests/support/configs.h"
#include "compile/configs/places.h"
#include "output/config_json.h"
#include "parser/script/commands.h"
#include "tests/limits/page.h"

SUITE(limits_configs);

static const char *limits_in(const char *text)
{
    return complaints("input", write_file("config.cpp", text));
}

static const char *nest(const char *opener, const char *core, const char *closer, size_t depth)
{
    return text_of("%s%s%s", repeated(opener, depth), core, repeated(closer, depth));
}

static const char *nested_classes(size_t depth)
{
    return limits_in(nest("class A {", "", "};", depth));
}

static const char *nested_arrays(size_t depth)
{
    return limits_in(text_of("a[] = %s;", nest("{", "", "}", depth)));
}

static const char *nested_macros(size_t depth)
{
    return limits_in(text_of("#define I(x) x\na = %s;", nest("I(", "1", ")", depth)));
}

static const char *nested_brackets(size_t depth)
{
    return refusal(text_of("eval '%s'", nest("(", "1", ")", depth)));
}

static const char *nested_includes(size_t depth)
{
    for (size_t i = 1; i <= depth; i++)
        write_file(text_of("%zu.hpp", i), i < depth ? text_of("#include \"%zu.hpp\"", i + 1) : "");
    return limits_in("#include \"1.hpp\"");
}

Test(limits_configs, nesting)
{
    const Limit nesting = stated("nesting", LIMIT_NESTING);
    expect_both_sides(nesting, nested_classes);
    expect_both_sides(nesting, nested_arrays);
    expect_both_sides(nesting, nested_macros);
    expect_both_sides(nesting, nested_brackets);
    expect_both_sides(stated("nesting of includes", LIMIT_INCLUDE_DEPTH), nested_includes);
}

static const char *long_name(size_t length)
{
    return limits_in(text_of("%s = 1;", repeated("a", length)));
}

static const char *many_parameters(size_t count)
{
    return limits_in(text_of("#define M(%slast) 1\n", numbered("p", ",", count - 1)));
}

static const char *many_errors(size_t count)
{
    return limits_in(text_of("%sb = 1;", repeated("a[] = 1;\n", count)));
}

Test(limits_configs, names_parameters_and_errors)
{
    expect_both_sides(stated("a name", LIMIT_NAME_BYTES), long_name);
    expect_both_sides(stated("a macro's parameters", LIMIT_MACRO_PARAMETERS), many_parameters);
    expect_both_sides(stated("syntax errors in a file", LIMIT_SYNTAX_ERRORS), many_errors);
}

// The limit has no sharp edge in the output, since each call and each file is charged a few bytes
// of its own. So this comes within one call of it, which is a thousandth.
Test(limits_configs, text_from_macros)
{
    enum { BODY = 1 << 16, CALLS_PADDED_TO = 1 << 12 };
    const Limit base = stated("text that macros and includes produce", LIMIT_EXPANSION_BYTES);
    const Limit factor = stated("more of that for each byte of source", LIMIT_EXPANSION_FACTOR);
    const size_t most = (base.value + factor.value * (BODY + CALLS_PADDED_TO)) / BODY;
    const char *said[2];
    for (size_t i = 0; i < 2; i++) {
        said[i] = limits_in(text_of("#define M \"%s\"\na[] = {%-*s1};", repeated("x", BODY - 2),
                                    CALLS_PADDED_TO, repeated("M,", most - 1 + 2 * i)));
    }
    expect_text(said[0], "");
    expect_named(base, said[1]);
    expect_named(factor, said[1]);
}

// Making 64 MiB is left out: the script starts as if it had made all but the last four bytes.
static const char *script_text(size_t size)
{
    Script script = script_new(test_arena());
    cr_assert(script.bytes_left == LIMIT_SCRIPT_BYTES);
    script.bytes_left = 4;
    const size_t rest = size - (LIMIT_SCRIPT_BYTES - script.bytes_left);
    const char *reason =
        script_run(&script, str_from(text_of("\"%s\"", repeated("a", rest)))).reason;
    script_free(&script);
    return reason ? reason : "";
}

Test(limits_configs, text_from_scripts)
{
    expect_both_sides(stated("what `__EVAL` and `__EXEC` make", LIMIT_SCRIPT_BYTES), script_text);
}

// Printing five million takes a gigabyte, so at the limit only the guard is asked.
static const char *printed_members(size_t count)
{
    enum { HEIR = 500 }; // members that each heir counts for, itself included
    write_file("config.cpp",
               text_of("class B { %s }; class A { %s %s };", numbered("p", "=1;", HEIR - 1),
                       numbered("class C", ":B{};", count / HEIR),
                       numbered("q", "=1;", count % HEIR)));
    if (count > LIMIT_PRINTED_MEMBERS) return refusal("get config.cpp A");
    Project *project = open_project("config.cpp", STAGE_MERGE);
    const bool fits =
        member_is_printable(test_arena()->memory, class_find(&project->main->tree->root, STR("A")));
    project_free(project);
    return fits ? "" : "it does not fit";
}

Test(limits_configs, members_that_get_prints)
{
    expect_both_sides(stated("members that `get` prints", LIMIT_PRINTED_MEMBERS), printed_members);
}

static const char *long_expression(size_t length)
{
    return refusal(text_of("eval '1%s+1'", repeated(" ", length - 3)));
}

static const char *many_variables(size_t count)
{
    return refusal(text_of("eval --disassemble '%s1'", numbered("v", "+", count)));
}

static const char *one_sweep(size_t rows)
{
    return refusal_before_work(text_of("eval x x=1:%zu:1", rows));
}

// 1,000,001 is 101 times 9,901.
static const char *two_sweeps(size_t rows)
{
    const size_t first = rows % 101 == 0 ? 101 : 100;
    return refusal_before_work(text_of("eval x+y x=1:%zu:1 y=1:%zu:1", first, rows / first));
}

Test(limits_configs, expressions)
{
    expect_both_sides(stated("an expression", LIMIT_EXPRESSION_BYTES), long_expression);
    expect_both_sides(stated("its variables", LIMIT_EXPRESSION_VARIABLES), many_variables);
    const Limit rows = stated("rows of an `eval` sweep", LIMIT_SWEEP_ROWS);
    expect_both_sides(rows, one_sweep);
    expect_both_sides(rows, two_sweeps);
}

// Four million take many seconds, so all but the last are only counted as there.
static const char *expression_paths(size_t count)
{
    write_file("config.cpp", "class CfgSoundShaders { class A { volume = \"1 - rain\"; }; };");
    Project *project = open_project("config.cpp", STAGE_MERGE);
    Memory *memory = &project->memory;
    const Settings *settings = project->main->settings;
    ConfigExpressions all = {&project->arena, .records_paths = true, .by_value.memory = memory};
    all.paths.items = memory_zeroed(memory, count, sizeof *all.paths.items);
    all.paths.capacity = count;
    all.paths.count = count - 1;
    Diagnostics *diagnostics = &project->main->diagnostics;
    places_collect(project->main->tree, settings_contexts(settings), &all, diagnostics);
    const char *said =
        all.paths.count == count ? "" : text_of("%s", diagnostics->found.items[0]->message);
    expressions_free(&all);
    project_free(project);
    return said;
}

Test(limits_configs, paths_of_expressions)
{
    expect_both_sides(stated("class paths of expressions", LIMIT_EXPRESSION_PATHS),
                      expression_paths);
}

static const char *many_rings(size_t count)
{
    return limits_in(in_ambient(numbered("class R", ": SoundRing {};", count)));
}

// The rules would take long over so many, so the tables are read without them.
static const char *many_species(size_t count)
{
    write_file("config.cpp", in_ambient(text_of("class R: SoundRing { class Species { %s }; };",
                                                numbered("class S", ": SoundSpecies {};", count))));
    Project *project = open_project("config.cpp", STAGE_MERGE);
    Assembly *main = project->main;
    ambient_read(main->tree, &main->expressions, &main->diagnostics);
    const char *said = main->diagnostics.found.count > 0
                           ? text_of("%s", main->diagnostics.found.items[0]->message)
                           : "";
    project_free(project);
    return said;
}

static const char *high_counts(size_t count)
{
    return limits_in(in_species(text_of("maxWorldCount = %zu;", count)));
}

// The game keeps it in a float, and the next above the limit is 64 more.
static const char *high_cost(size_t cost)
{
    return limits_in(in_species(text_of("cost = %zu;", cost > LIMIT_MAGNITUDE ? cost + 63 : cost)));
}

Test(limits_configs, wildlife)
{
    expect_both_sides(stated("rings in a world", LIMIT_RINGS), many_rings);
    expect_both_sides(stated("species", LIMIT_SPECIES), many_species);
    expect_both_sides(stated("`maxWorldCount` and `spawnCount`", LIMIT_COUNT), high_counts);
    expect_both_sides(stated("other numbers and coordinates", LIMIT_MAGNITUDE), high_cost);
}

static const char *formation_members(size_t count)
{
    enum { SHAPE = 1000 }; // what each counts for: itself and its entries
    const char *entries = numbered("e", "[] = {-1, 0, 0, 0};", SHAPE - 1);
    return limits_in(
        text_of("class B { class Fixed { %s }; }; class cfgFormations { class West { %s %s }; };",
                entries, numbered("class S", ": B {};", (count - 1) / SHAPE),
                numbered("p", " = 1;", (count - 1) % SHAPE)));
}

Test(limits_configs, formations)
{
    expect_both_sides(stated("classes and entries in `cfgFormations`", LIMIT_FORMATION_MEMBERS),
                      formation_members);
}
