// What the command says when it cannot do as it is asked.
#include "tests/support/support.h"

SUITE(refusals);

static void expect_refusal(const char *line, int status, const char *cause)
{
    const Outcome outcome = shell(text_of("%s 2>&1", line));
    cr_expect(outcome.status == status, "%s: status %d", line, outcome.status);
    expect_contains(outcome.out, cause);
}

Test(refusals, convert_needs_a_form_one_file_and_all_its_includes)
{
    write_file("config.cpp", "x = 1;\n");
    write_file("part/a.hpp", "#include \"\\other\\mod\\macros.hpp\"\nx = 1;\n");
    expect_refusal("muster convert config.cpp", 2, "say which form to write");
    expect_refusal("muster convert . --to preprocessed", 2, "one file, and not a folder");
    expect_refusal("muster convert part/a.hpp --to bin -o a.bin", 1, "an include is missing");
    cr_expect(!file_exists("a.bin"));
}

Test(refusals, json_that_is_no_config_is_not_converted)
{
    static const char *const cases[][2] = {
        {"{\"x\": [null]}", "a config's values are numbers, strings and arrays"},
        {"{\"@enum\": {\"a\": 1.5}}", "an enum's values are 32-bit integers"},
        {"{\"\": 1}", "this entry's key is no name"},
        {"{\"x +=\": 1}", "+= and -= take an array"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("a.json", cases[i][0]);
        expect_refusal("muster convert a.json --to text", 1, cases[i][1]);
    }
}

Test(refusals, mistakes_in_custom_rules_and_contexts_are_named)
{
    static const char *const cases[][2] = {
        {"custom = ({ name = \"a\"; valeu = \"x\"; message = \"m\"; });",
         "there is no key 'valeu' here"},
        {"custom = ({ name = \"a\"; value = 1; message = \"m\"; });", "'value' must be a string"},
        {"custom = ({ name = \"a b\"; value = \"x\"; message = \"m\"; });",
         "needs a 'name' of letters"},
        {"custom = ({ name = \"a\"; message = \"m\"; });", "a rule needs a 'class', 'property'"},
        {"contexts = ({ name = \"gauge\"; variables = [\"x\"]; });",
         "there is no context 'gauge' to extend"},
    };
    write_file("config.cpp", "x = 1;\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("muster.conf", cases[i][0]);
        expect_refusal("muster check --format gcc config.cpp", 1, cases[i][1]);
    }
}

Test(refusals, run_names_the_worlds_and_takes_a_bundle_only_alone)
{
    cr_assert(shell("cp -r '" SOURCE_FOLDER "/examples/heath' . && muster compile heath -o a.mcb")
                  .status == 0);
    expect_refusal("muster run heath --world Moor", 2,
                   "there is no world 'Moor'; there are: Heath");
    expect_refusal("muster run heath a.mcb", 2, "a bundle can only be run alone");
}
