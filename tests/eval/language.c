#include "base/limits.h"
#include "base/number.h"
#include "eval/vm.h"
#include "tests/support/configs.h"
#include "tests/support/expressions.h"

SUITE(language);

// With every variable at 3.
static const char *value_of(const char *text)
{
    const Expr *expr = parsed(text);
    if (!expr) return "error";
    const Program program = program_of(expr);
    return text_of("%s", number_format(vm_run(&program, (const float[]){3, 3, 3}, 0)).text);
}

Test(language, operators_bind_as_in_the_script_language)
{
    expect_cases(
        value_of, {"2 + x min 1", "1"}, {"x min 1 + 3", "4"}, {"x max 1 * 5", "5"},
        {"2 * x pow 2", "18"}, {"-x pow 2", "9"}, {"x pow 2 pow 3", "729"}, {"sqr x - 1", "8"},
        {"abs(1 - x) * 2", "4"}, {"12 / x / 2", "2"}, {"x + 1 > 3", "1"},
        {"x factor [0, 4] <= 0.5", "0"}, {"2 * x factor [0, 12]", "0.5"},
        {"x factor [0, 6] interpolate [0, 1, 10, 20]", "15"}, {"X + x", "6"}, {"- - + x", "3"});
}

Test(language, ranges_clamp_and_may_fall)
{
    expect_cases(value_of, {"x FACTOR[1,5]", "0.5"}, {"x factor [4, 0]", "0.25"},
                 {"x factor [0, 1]", "1"}, {"x interpolate [0, 2, 5, -5]", "-5"},
                 {"x envelope [0, 6, 7, 8]", "0.5"}, {"x envelope [0, 1, 2, 6]", "0.75"},
                 {"x envelope [0, 1, 1, 3]", "0"}, {"x factor [(12 / 6), 2 + 2]", "0.5"},
                 {"x factor ([1, 5])", "0.5"}, {"x factor [4, 4]", "1"}, {"x factor [2, 2]", "0"},
                 {"x factor [3, 3]", "nan"}, {"(x + 38) factor [0, 41]", "1"});
}

Test(language, numbers_and_script_maths_on_constants)
{
    expect_cases(value_of, {"1e-002 * .5e2", "0.5"}, {"0x10", "16"}, {"x * 2 ^ 3", "24"},
                 {"7 mod 4 + 7 % 5", "5"}, {"x * sin 30", "1.5"}, {"floor pi", "3"},
                 {"x / (x - 3)", "inf"}, {"sqrt -x", "nan"}, {"sqrt -x < 0", "1"});
}

static const char *fault_in(const char *expression)
{
    const char *found = findings(in_species(text_of("maxCircleCount =\n\"%s\";", expression)));
    const char *place = strstr(found, "@7:");
    return place ? text_of("%.*s@%s", (int)(place - found), found, place + 3) : found;
}

// Columns count the opening quote.
Test(language, faults_are_named_and_placed)
{
    expect_cases(
        fault_in, {"4 (1 - sea)", "expr/syntax@4"}, {"4 *", "expr/syntax@4"},
        {"0,5 * sea", "expr/syntax@3"}, {"0.0.125", "expr/syntax@5"},
        {"pow(sea, 2)", "expr/syntax@2"}, {"4 * (1 - sea", "expr/unbalanced-bracket@6"},
        {"1 - sea) * 4", "expr/unbalanced-bracket@9"},
        {"sea factor [0, 1", "expr/unbalanced-bracket@13"},
        {"4 * (1 - sea)))", "expr/surplus-bracket@15"}, {"sea == 0", "expr/unsupported-operator@6"},
        {"sea and rain", "expr/unsupported-operator@6"}, {"sin sea", "expr/unsupported-operator@2"},
        {"sea ^ 2", "expr/unsupported-operator@6"}, {"sea factor [1]", "expr/bad-range@13"},
        {"sea factor 1", "expr/bad-range@6"}, {"sea factor [0, rain]", "expr/bad-range@17"},
        {"sea factor [0, 1] + 1", "expr/bad-range@20"},
        {"sea + 1 / (2 - 2)", "expr/division-by-zero@8"},
        {"meadow factor [89.9999999, 90]", "expr/empty-range@9"}, {"", "expr/syntax@2"});
    expect_contains(messages(in_species("maxCircleCount = \"sea interpolat [0, 1, 2, 3]\";")),
                    "did you mean 'interpolate'?");
}

static const char *listing_of(const char *text)
{
    const Expr *expr = parsed(text);
    const Program program = program_of(expr);
    Buffer out = {.memory = test_arena()->memory};
    program_disassemble(&out, &program, expr->variables);
    return buffer_finish(&out, test_arena()).start;
}

Test(language, constants_fold_and_terms_fuse)
{
    expect_cases(listing_of, {"2 * (3 + 4)", "constant    acc = 14\n"},
                 {"4 * (1 - night) * (1 - (depth interpolate [1, 30, 0, 1])) * sea",
                  "line        acc = (1 - night) * 4\nmul_ramp    acc = acc * (1 - clamp((depth - "
                  "1) / 29))\nmul_line    acc = acc * sea\n"},
                 {"randomGen 2", "constant    acc = 2\nrandom      acc = acc * draw 0\n"},
                 {"a > b", "line        acc = a\npush        push acc\nline        acc = b\nswap   "
                           "     swap acc, top\nless        acc = pop < acc\n"});
}

Test(language, long_and_deep_expressions_work_up_to_the_limits)
{
    expect_text(value_of(text_of("x%s", repeated("+x", LIMIT_EXPRESSION_BYTES / 2 - 1))), "98304");
    expect_text(value_of(text_of("x%s", repeated("+x", LIMIT_EXPRESSION_BYTES / 2))), "error");
    expect_text(
        value_of(text_of("%sx%s", repeated("x-(", LIMIT_NESTING), repeated(")", LIMIT_NESTING))),
        "3");
    expect_text(value_of(text_of("%sx%s", repeated("(", LIMIT_NESTING + 1),
                                 repeated(")", LIMIT_NESTING + 1))),
                "error");
    expect_text(value_of(text_of("%sx", repeated("-", 60000))), "error");

    const char *balanced = "x/x";
    for (int i = 0; i < 13; i++) balanced = text_of("(%s)/(%s)", balanced, balanced);
    expect_text(value_of(balanced), "1");
}
