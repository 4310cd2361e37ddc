#include "tests/support/configs.h"

SUITE(macro_bodies);

#define ROWS "#define ROW(n) class r##n { v[] = {n} }; \nROW(1)\nROW(2)\nROW(3)\n"

Test(macro_bodies, a_mistake_in_a_body_is_one_finding_there)
{
    expect_cases(
        findings, {ROWS, "config/unterminated-array@1:38"},
        {"#define M x = 1;;\nclass A { M };", "config/stray-semicolon@1:17"},
        {"#define R(n) class n {}\n#define T(n) class t##n { R(n) };\nT(a) T(b) R(c);",
         "config/missing-semicolon@2:31"},
        {"#define R(n) class n {}\nR(a)\nR(b)", "config/missing-semicolon@1:24"},
        {"#define R(n) n = 1;\nR(a);\nR(b);", "config/stray-semicolon@1:19"},
        {"#define R(n,x) class n { v = x };\nR(a,\"1\") R(b,\"2\")",
         "config/missing-semicolon@1:31"},
        {"#define R(n,x) n = x\nR(a,1)\nR(b,2)", "config/missing-semicolon@1:21"},
        {"#define R(n) n[] = 1;\nR(a) R(b)", "config/expected-array@1:14"},
        {"#define R(n) n = 1; n = 2;\nR(a) R(b)", "config/duplicate-member@1:21"},
        {"#define R(n) class n { sound[] = {\\a\\n.og}; };\nR(a) R(b)",
         "config/odd-extension@1:39"},
        {"#define R(n) v##n = {1};\nR(a) R(b)", "config/missing-brackets@1:14"},
        {"#define R(n) class n { x = 1; x = 2; };\nR(a) R(b)", "config/duplicate-member@1:31"},
        {"#define I(x) x\n#define R(n) n = I(1,2);\nR(a) R(b)",
         "preprocessor/argument-count@2:18"});
}

Test(macro_bodies, a_mistake_in_a_call_stays_there)
{
    expect_cases(findings, {"#define R(n) class n {}\nR(a);\nR(b)", "config/missing-semicolon@3:5"},
                 {"#define R(n) n = 1;\nR(a)\nR(b);", "config/stray-semicolon@3:5"},
                 {"#define Q(x) #x\na = Q(1)\nb = Q(2)",
                  "config/missing-semicolon@2:9 config/missing-semicolon@3:9"},
                 {"#define M x = 1;\nM\nM", "config/duplicate-member@3:1"},
                 {"#define P(v) x = v;\nP()", "config/empty-value@2:1"});
}

Test(macro_bodies, configs_that_share_the_macro_share_the_finding)
{
    write_files("//// a.cpp\n#include \"m.hpp\"\nR(a)\n//// b.cpp\n#include \"m.hpp\"\nR(b)\n"
                "//// m.hpp\n#define R(n) class o##n { class n {} };");
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("a.cpp", "b.cpp")),
                "config/missing-semicolon@m.hpp:1");
}

Test(macro_bodies, a_baseline_hides_it_at_the_body_or_at_the_calls)
{
    write_file("config.cpp", ROWS);
    shell("muster check config.cpp --write-baseline new");
    cr_expect(shell("muster check config.cpp --baseline new").status == 0);
    write_file("old", "# muster baseline 1\n"
                      "config.cpp\tconfig/unterminated-array\tce4c785a\n"
                      "config.cpp\tconfig/unterminated-array\te5612b99\n"
                      "config.cpp\tconfig/unterminated-array\tfc7a1ad8\n");
    cr_expect(shell("muster check config.cpp --baseline old").status == 0);
    write_file("config.cpp", ROWS "ROW(4)");
    expect_text(checked(as_rules_at_lines, .paths = STRINGS("config.cpp"), .baseline_path = "old"),
                "config/unterminated-array@config.cpp:1");
}
