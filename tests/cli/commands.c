#include "tests/support/configs.h"

SUITE(commands);

static const char *output_of(const char *line)
{
    const Outcome outcome = shell(line);
    return outcome.status == 0 ? outcome.out : text_of("status %d", outcome.status);
}

static void expect_refusal(const char *line, int status, const char *reason)
{
    const Outcome outcome = shell(line);
    cr_expect(outcome.status == status && *outcome.out == '\0' && strstr(outcome.err, reason),
              "%s\nstatus %d: %s", line, outcome.status, outcome.err);
}

Test(commands, wrong_usage_says_what_was_meant)
{
    expect_refusal("muster", 2, "Usage:");
    expect_refusal("muster chek", 2, "did you mean 'check'?");
    expect_refusal("muster check --stirct a", 2, "did you mean '--strict'?");
    expect_refusal("muster check a --format", 2, "needs a value");
    expect_refusal("muster check a --format xml", 2, "text|gcc|github|json|sarif");
    expect_refusal("muster check a --ignore never-spawns", 2,
                   "did you mean 'ambient/never-spawns'?");
    expect_refusal("muster check a -D 1x", 2, "NAME=VALUE");
    expect_refusal("muster check a -I nowhere", 2, "no folder");
    expect_refusal("muster get a", 2, "too few");
    expect_refusal("muster run a --step 0", 2, "--step takes");
    expect_refusal("muster run a --seed 18446744073709551616", 2, "--seed takes");
    expect_refusal("muster run a --duration 1e8 --step 0.01", 2, "limit");
    expect_refusal("muster explain expr/nothing-like-it", 2, "no rule");
}

Test(commands, every_example_in_the_help_works)
{
    cr_assert(shell("cp -r '" SOURCE_FOLDER "/examples' .").status == 0);
    Str names = str_from(shell("muster --help | sed -n 's/^  \\([a-z]*\\) .*/\\1/p'").out);
    cr_assert(names.length > 0);
    while (names.length > 0) {
        const Str name = str_cut(&names, '\n');
        Str examples = str_from(
            shell(text_of("muster %.*s --help | sed '1,/^Examples:/d'", STR_ARG(name))).out);
        cr_expect(examples.length > 0, "%.*s", STR_ARG(name));
        while (examples.length > 0) {
            const char *line = arena_string(test_arena(), str_cut(&examples, '\n'));
            cr_expect(shell(line).status == 0, "%s", line);
        }
    }
}

Test(commands, eval_prints_numbers_tables_and_ranges)
{
    expect_cases(output_of, {"muster eval '-x * 0.1' X=3", "-0.3\n"},
                 {"muster eval -- -x x=3", "-3\n"},
                 {"muster eval --context ambient '1 + sea'", "1\n"},
                 {"muster eval --context ambient x x=1", "status 1"},
                 {"muster eval 'a + b' a=1", "status 1"}, {"muster eval a a=0,5", "status 2"},
                 {"muster eval a a=0:1:-1", "status 2"}, {"muster eval a a=0:1", "status 2"},
                 {"muster eval 'a * b' a=0:1:1e-4 b=0:1:1e-4", "status 2"},
                 {"muster eval 'a * b + c' a=1:2:1 b=0.3:0.1:-0.1 c=1 | tail -n 4",
                  "1  0.1  1.1\n2  0.3  1.6\n2  0.2  1.4\n2  0.1  1.2\n"},
                 {"muster eval --range '4 * (1 - night) - x' x=1:2",
                  "lowest   -2  when night = 1 and x = 2\nhighest   3  when night = 0 and x = 1\n"},
                 {"muster eval --range x", "status 1"},
                 {"muster eval --disassemble 'x * 2'", "line        acc = x * 2\n"});
    cr_expect(strcmp(output_of("muster eval 'randomGen 1'"),
                     output_of("muster eval --seed 2 'randomGen 1'")) != 0);
}

Test(commands, get_and_inspect_apply_no_rules_but_stop_at_syntax_errors)
{
    write_files("class A { x = 1; x = 2; class B: Gone { y[] = {1}; }; };\n//// bad.cpp\nx[] = 1;");
    expect_text(output_of("muster get config.cpp 'configFile >> \"A\" >> B >> y'"), "[1]\n");
    expect_contains(output_of("muster inspect --format json config.cpp"),
                    "\"classes\":2,\"properties\":3");
    expect_refusal("muster get config.cpp 'A >> B >> z'", 1, "A >> B has no 'z' here");
    expect_refusal("muster get config.cpp 'A >> x >> z'", 1, "not a class");
    expect_refusal("muster get bad.cpp x", 1, "config/expected-array");
    expect_refusal("muster inspect bad.cpp", 1, "bad.cpp:1:1");
}

Test(commands, compile_writes_nothing_unless_all_is_well)
{
    write_files(text_of("%s//// bad.cpp\nx[] = 1;\n//// partial.cpp\n#include "
                        "\"\\a3\\h.hpp\"\n//// out.mcb\n\x89MCB\r\n\x1a\nold",
                        in_species("")));
    expect_refusal("muster compile bad.cpp -o out.mcb", 1, "not written");
    expect_refusal("muster compile bad.cpp -o out.mcb --ignore config", 1, "not written");
    expect_refusal("muster compile partial.cpp -o out.mcb", 1, "include is missing");
    expect_refusal("muster compile config.cpp -o ./config.cpp", 2, "is not a bundle");
    expect_refusal("muster compile config.cpp -o nowhere/out.mcb", 2, "cannot write");
    expect_refusal("muster compile config.cpp -o /dev/full", 2, "No space");
    expect_text(output_of("tail -c 3 out.mcb; ls | wc -l"), "old4\n");
    expect_contains(output_of("muster compile config.cpp -o out.mcb && muster inspect out.mcb"),
                    "acc = (1 - sea) * 4");
    expect_contains(output_of("muster inspect out.mcb --format json"), "\"variables\":[\"sea\"]");
}

Test(commands, a_bundle_runs_as_its_source_does)
{
    write_files(in_species(""));
    const char *events = output_of("muster run config.cpp --speed 5 --duration 60 --events -");
    expect_contains(events,
                    "{\"t\":1,\"event\":\"spawn\",\"id\":1,\"species\":\"Rabbit_F\",\"x\":");
    expect_contains(events, "\"event\":\"remove\"");
    const char *summary = output_of("muster compile config.cpp -o a.mcb && muster run a.mcb "
                                    "--speed 5 --duration 60 --events e.jsonl");
    expect_text(read_file("e.jsonl").start, events);
    expect_contains(summary, "world limit");
    cr_expect(
        strcmp(events, output_of("muster run a.mcb --speed 5 --duration 60 --events - --seed 2")) !=
        0);
    expect_contains(output_of("muster run a.mcb --set Sea=1 --duration 9 --format json"),
                    "\"held_back\":{\"expression\":9,");
    expect_refusal("muster run a.mcb --set see=1", 2, "did you mean 'sea'?");
    expect_refusal("head -c 90 a.mcb > b.mcb; muster run b.mcb", 1, "cut short");
    expect_contains(shell("muster check --format json b.mcb").out, "\"line\":null,\"column\":null");
}

Test(commands, run_stops_only_for_errors_in_its_own_world)
{
    const char *text = in_species("");
    write_file("two.cpp", text_of("%.*s class Bad { class AmbientA3 { maxCost = -1; }; }; };",
                                  (int)strlen(text) - 3, text));
    expect_refusal("muster run two.cpp", 2, "--world: Isle, Bad");
    expect_refusal("muster run two.cpp --world bad", 1, "ambient/negative-entry");
    expect_contains(output_of("muster run two.cpp --world isle"), "Rabbit_F");
    expect_refusal("echo 'x = 1;' > none.cpp; muster run none.cpp", 2, "nothing to run");
}

Test(commands, a_patch_runs_on_top_of_what_it_patches)
{
    write_file("world.cpp", in_species(""));
    write_file("patch.cpp", "class SoundRing; class SoundSpecies; class CfgWorlds { class Isle { "
                            "class AmbientA3 { maxCost = 9;\n"
                            "class Near: SoundRing { class Species { class Rabbit_F: SoundSpecies "
                            "{ maxWorldCount = 2; }; }; }; }; }; };");
    expect_refusal("muster run patch.cpp", 1, "not all of its entries are known");
    expect_contains(output_of("muster run world.cpp patch.cpp --format json"), "\"peak\":2,");
}

Test(commands, the_example_is_clean_and_runs_in_a_host)
{
    const Outcome outcome = shell(
        "muster check --strict --notes '" SOURCE_FOLDER "/examples/heath/config.cpp' && "
        "muster compile '" SOURCE_FOLDER "/examples/all.scenario' -o heath.mcb && embed heath.mcb");
    cr_expect(outcome.status == 0);
    expect_lacks(outcome.out, "note[");
    expect_contains(outcome.out, "Rabbit_F at");
    expect_contains(outcome.out, "Mill road at");
    expect_contains(outcome.out, "The squad has arrived");
}
