#include "base/limits.h"
#include "tests/support/configs.h"

SUITE(preprocessor);

#define QUOTE "#define Q(x) #x\n"

Test(preprocessor, follows_the_game_where_that_is_not_c)
{
    expect_cases(
        preprocessed, {"#define W 5\n2W W2 \"W\" 'W'", "25 W2 \"W\" '5'"},
        {QUOTE "#define N 5\nQ(N)", "\"5\""}, {QUOTE "Q(Q(a))", "\"\"a\"\""},
        {QUOTE "Q( a )", "\" a \""}, {"#define S #word # x\nS", "\"word\"  x"},
        {"#define ab 1\n#define J(x,y) x##y\nJ(a,b)", "ab"},
        {"#define P(a) \\x\\##a##.paa\nP(b)", "\\x\\b.paa"}, {"#define A 1\nA##A", "1##1"},
        {"#define I(x) x\nI(a#b)", "a#b"},
        {QUOTE "#define TWO(a,b) a,b\nQ([TWO(1,2)])", "\"[1,2]\""},
        {"#define I(x) x\nI(\"a, b\") I((c,d))", "\"a b\" (cd)"},
        {"#define F(x) x\nF F (1)", "F F (1)"}, {"#define M (x)\nM", "(x)"},
        {"#define F(x) [x]\n#define G F\nG(1)", "F(1)"}, {"#define A B A\n#define B A\nA", "A A"},
        {"#define T\t1\n#define S    2\n[T][S]", "[\t1][2]"}, {"#define A 1 // one \\\nb A", "b 1"},
        {"#define A 1\\\n2\nA \"x\\\ny\"", "12 \"xy\""}, {"#define A 1\r\n[A]", "[1]"},
        {"#define P(x) \"x\"\nP(1)", "\"x\""}, {"#define N() 3\nN()", "3"},
        {"a/* \n#define X\n */b \"/* c */\" // d", "ab \"/* c */\""},
        {"#define A 1\nA\n#undef A\nA\n#define A 2\nA", "1\nA\n2"});
}

Test(preprocessor, parameters_stay_visible_in_the_macros_that_a_macro_calls)
{
    expect_cases(preprocessed, {"#define IN(b) a##b\n#define OUT(a) IN(2)\nOUT(1) IN(2)", "12 a2"},
                 {"#define IN(a) a\n#define OUT(a) IN(2)a\nOUT(1)", "21"},
                 {"#define IN #a\n#define MID() IN\n#define OUT(a) MID()\nOUT(1)", "\"1\""},
                 {"#define IN a\n#define OUT(a) a\nOUT(IN)", "a"},
                 {"#define a 5\n#define IN a\n#define OUT(a) IN\nOUT(1) IN", "1 5"});
}

Test(preprocessor, a_hash_in_an_argument_is_kept)
{
    expect_cases(
        preprocessed,
        {QUOTE "#define J(a) a##kick\n#define C Q(J(#))\nC Q(J(#))", "\"#kick\" \"#kick\""},
        {QUOTE "#define FIRST(a) Q(a # 0) # 1\nFIRST(x)", "\"x # 0\"  1"});
}

Test(preprocessor, has_variadic_macros)
{
    expect_cases(preprocessed,
                 {"#define L(a,...) {a __VA_OPT__(,)__VA_ARGS__}\nL(1) L(1,) L(1,2,3)",
                  "{1 } {1 } {1 ,2,3}"},
                 {"#define L(...) __VA_OPT_INV__(none)__VA_OPT__(f(__VA_ARGS__))\nL() L(1,2)",
                  "none f(1,2)"},
                 {"#define L(n,...) __VA_SELECT__(0)__VA_SELECT__(n)\nL(2,a,b,c)", "ac"},
                 {QUOTE "#define L(...) {__VA_APPLY__(Q)}\nL(a,b) L()", "{\"a\",\"b\"} {}"},
                 {"#define P(x,i) x=i\n#define L(f,...) __VA_APPLY__(f,;)\nL(P,a,b)", "a=0;b=1"},
                 {"#define L(...) __VA_SELECT__(5) __VA_APPLY__(L) __VA_OPT__\nL(a)",
                  "__VA_SELECT__(5) __VA_APPLY__(L) __VA_OPT__"});
    expect_text(rules_broken("#define L(a,b,...) a\nx = L(1);"), "preprocessor/argument-count");
}

Test(preprocessor, a_guess_is_told_and_never_stored)
{
    const char *const guessed[] = {
        "#define A 1\n#if defined(A)\nx = 1;\n#else\nx = 2;\n#endif",
        "#if UNSET\nx = 1;\n#else\nx = 2;\n#endif",
        "#if 0\n#elif 1\nx = 2;\n#endif",
        "#if __GAME_VER_MIN__ > 10\nx = 2;\n#endif",
        "#if __has_include(\"\\z\\radio\\a.hpp\")\nx = 1;\n#else\nx = 2;\n#endif",
        "x = __DATE_STR__;",
        QUOTE "x = Q(__GAME_BUILD__);",
    };
    for (size_t i = 0; i < COUNT_OF(guessed); i++) {
        write_file("config.cpp", guessed[i]);
        const Outcome converted = shell("muster convert config.cpp --to bin -o config.bin");
        cr_expect(converted.status == 1 && !file_exists("config.bin"), "%s", guessed[i]);
        const Outcome got = shell("muster get config.cpp x");
        cr_expect(got.status == 0 && strstr(got.err, "config.cpp:"), "%s", guessed[i]);
    }
    write_file("config.cpp", "#if __GAME_VER_MAJ__ == 2\nx = __YEAR__;\ny = 1;\n#endif");
    expect_text(shell("muster get config.cpp y").err, "");
    cr_expect(shell("muster convert config.cpp -D __YEAR__=2001 --to bin -o config.bin").status ==
              0);
    expect_text(shell("muster get config.bin x").out, "2001\n");
}

Test(preprocessor, conditionals_nest_and_compare)
{
    expect_cases(
        preprocessed,
        {"#define A\n#ifdef A\n  #ifndef A\nx\n  #else\ny\n  #endif\n#else\nz\n#endif", "y"},
        {"#if 0\n#if 1\nx\n#else\ny\n#endif\n#bogus\n#endif\nz", "z"},
        {"#define V 3\n#if V >= 3\na\n#endif\n#if V < -1\nb\n#endif\n#if V != 2 // why\nc\n#endif",
         "a\nc"},
        {"#define N \"a\"\n#if N == \"a\"\nyes\n#endif", "yes"},
        {"#if __has_include(\"h.hpp\")\na\n#endif\n#if "
         "__has_include(\"\\no\\h.hpp\")\nb\n#endif\n#if "
         "__has_include(\"\\x\\h.hpp\")\nc\n#endif\n//// h.hpp\n//// $PBOPREFIX$\nx",
         "c"},
        {"#define MODE fast\n#if MODE == slow\na\n#endif\n#if MODE == fast\nb\n#endif\n#if MODE != "
         "slow\nc\n#endif",
         "b\nc"},
        {"#if __GAME_VER_MAJ__ >= 2\na\n#endif\n#if __GAME_VER_MIN__ < 14\nb\n#endif\n#if "
         "__GAME_BUILD__ > 150000\nc\n#endif",
         "a\nc"},
        {"#ifdef __ARMA3__\na\n#endif\n#ifdef __A3_DEBUG__\nb\n#endif\n#if __A3_DIAG__\nc\n#endif",
         "a"});
    expect_text(findings("#if __A3_DEBUG__\n#endif\n#pragma hemtt suppress pw3_padded_arg file"),
                "");
}

Test(preprocessor, has_the_built_in_macros)
{
    expect_cases(preprocessed, {"__COUNTER__ __COUNTER__ __COUNTER_RESET__ __COUNTER__", "0 1  0"},
                 {"#define L __LINE__\n\nL", "3"},
                 {"#include \"ui\\a.b.hpp\"\n//// ui/a.b.hpp\n__FILE__ __FILE_NAME__ "
                  "__FILE_SHORT__\n//// $PBOPREFIX$\nx\\mod",
                  "\"x\\mod\\ui\\a.b.hpp\" \"a.b.hpp\" \"a.b\""});
}

Test(preprocessor, each_mistake_gives_one_finding)
{
    expect_cases(
        findings, {"a = 1;\n/* open\nb = 2;", "preprocessor/unclosed-comment@2:1"},
        {"class A {\n/* open\n#define X\n};", "preprocessor/unclosed-comment@2:1"},
        {"#inclde \"a.hpp\"\nMACRO(x);", "preprocessor/unknown-directive@1:1"},
        {"#include a.hpp\nclass A: B {};", "preprocessor/malformed-directive@1:1"},
        {"#define\n#define 2x\n#ifdef\n#endif",
         "preprocessor/nameless-define@1:1 preprocessor/nameless-define@2:1 "
         "preprocessor/malformed-directive@3:1"},
        {"class A {\n#ifdef X\n};", "preprocessor/unbalanced-conditional@2:1"},
        {"#ifdef X\n#else\n#else\n#endif\n#endif",
         "preprocessor/unbalanced-conditional@3:1 preprocessor/unbalanced-conditional@5:1"},
        {"#if 1 === 1\n#elif 1\n#endif",
         "preprocessor/unsupported-condition@1:5 preprocessor/unsupported-condition@2:1"},
        {"#define TWO(a,b) a = b\nTWO(x);\nTWO(y,1,2);",
         "preprocessor/argument-count@2:1 preprocessor/argument-count@3:1"},
        {"#include \"gone.hpp\"\nclass GVAR(a): Base { MACRO(x) };",
         "preprocessor/include-not-found@1:11"},
        {"a = ;;\n#include \"\\a3\\gone.hpp\"\nMACRO(x)",
         "config/empty-value@1:1 config/stray-semicolon@1:6 "
         "preprocessor/include-unavailable@2:11"});
}

Test(preprocessor, a_dropped_comma_is_a_warning_and_not_also_an_error)
{
    expect_text(rules_broken(text_of(
                    QUOTE "%s", in_species("maxCircleCount = Q(4 * (meadow factor [0, 1]));"))),
                "preprocessor/dropped-comma");
}

Test(preprocessor, positions_lead_back_through_arguments_macros_and_includes)
{
    expect_text(
        findings(text_of(QUOTE "%s", in_species("maxCircleCount = Q(4 * /* é */ meadows);"))),
        "expr/unknown-variable@7:32");
    const char *nested = text_of("#include \"m.hpp\"\n%s//// m.hpp\n" QUOTE
                                 "#define LAND (1 - see)\n#define COUNT(n) Q(n * LAND)",
                                 in_species("maxCircleCount = COUNT(4);"));
    expect_text(findings(nested), "expr/unknown-variable@7:18");
    expect_text(messages(nested),
                "'see' is not a variable of maxCircleCount\nin expansion of 'LAND'@m.hpp:2:19\n"
                "in expansion of 'COUNT'@m.hpp:3:24\ndid you mean 'sea'?");

    const char *included =
        "class A {\n#include \"in/a.hpp\"\n};\n//// in/a.hpp\n\nx = 1;\n  x = 2;";
    expect_text(findings(included), "config/duplicate-member@in/a.hpp:3:3");
    expect_contains(messages(included), "included from@2:11");
    expect_text(findings("#define N(x) pre_##x\nclass N(a) {};\nclass N(a) {};"),
                "config/duplicate-member@3:7");
}

Test(preprocessor, a_call_is_traced_with_the_macros_of_its_time)
{
    const char *text = text_of("#define V \"meadows\"\n%s#undef V\n#define V 1\n",
                               in_species("maxCircleCount = V;"));
    expect_contains(messages(text), "in expansion of 'V'@1:12");
}

static const char *bomb(const char *seed)
{
    const char *text = text_of("#define M0 %s\n", seed);
    for (int i = 1; i <= 40; i++) text = text_of("%s#define M%d M%d##M%d\n", text, i, i - 1, i - 1);
    return rules_broken(text_of("%sx = M40;", text));
}

Test(preprocessor, bombs_stop_at_the_limit)
{
    expect_cases(bomb, {"some text", "input/limit"}, {"", "input/limit"});
    expect_text(rules_broken(text_of("#define D(x) x x x x\ny = %s1%s;", repeated("D(", 30),
                                     repeated(")", 30))),
                "input/limit");

    for (int i = 0; i < 40; i++)
        write_file(text_of("%d.hpp", i), repeated(text_of("#include \"%d.hpp\"\n", i + 1), 2));
    write_file("40.hpp", "");
    expect_text(rules_broken("#include \"0.hpp\""), "input/limit");
}

static const char *include_chain(int depth)
{
    for (int i = 1; i <= depth; i++)
        write_file(text_of("%d.hpp", i), i < depth ? text_of("#include \"%d.hpp\"", i + 1) : "");
    return rules_broken("#include \"1.hpp\"");
}

static const char *nested_calls(size_t depth)
{
    return rules_broken(
        text_of("#define I(x) x\ny = %s1%s;", repeated("I(", depth), repeated(")", depth)));
}

Test(preprocessor, nesting_is_allowed_up_to_the_limit)
{
    expect_text(include_chain(LIMIT_INCLUDE_DEPTH), "");
    expect_text(include_chain(LIMIT_INCLUDE_DEPTH + 1), "input/limit");
    expect_text(nested_calls(LIMIT_NESTING), "");
    expect_text(nested_calls(LIMIT_NESTING + 1), "input/limit");
    expect_text(findings("#include \"a.hpp\"\n//// a.hpp\n#undef X\n#define X\n#include "
                         "\"b.hpp\"\n//// b.hpp\n#include \"a.hpp\""),
                "preprocessor/undef-unknown@a.hpp:1:8 preprocessor/include-cycle@b.hpp:1:11");
}
