// A full disk, a closed pipe and an interrupt, under each command and each file that it writes.
#include <signal.h>
#include <stdio.h>

#include "tests/hardening/inputs.h"
#include "tests/support/support.h"

SUITE(outputs);

// Descriptor 4 becomes a pipe whose reader has gone.
#define WITH_CLOSED_PIPE "rm -f ../pipe; mkfifo ../pipe; exec 3<>../pipe 4>../pipe 3<&-; "

// It would take hours, and after its first seconds it has no events to write.
#define ENDLESS_RUN "muster run isle/config.cpp --step 1 --duration 100000000 "

static const char *const printers[] = {
    "--help",
    "check a.cpp",
    "check a.cpp --format gcc",
    "check a.cpp --format github",
    "check a.cpp --format json",
    "check a.cpp --format sarif",
    "check a.cpp --diff",
    "explain",
    "aas doorway.bsp --format json",
    "get game.cpp CfgVehicles",
    "inspect maps/pak0.pk3",
    "convert game.cpp --to text",
    "convert game.cpp --to bin",
    "eval x x=1:5000:1",
    "run isle/flat.scenario",
    "run isle/flat.scenario --runs 2 --format json",
    "run isle/flat.scenario --events -",
    "limits server",
    "route maps/pak0.pk3 1 2",
    "formation line",
    "lsp <request",
};

static const struct {
    const char *arguments, *file;
} writers[] = {
    {"compile isle/config.cpp -o out/a.mcb", "out/a.mcb"},
    {"convert game.cpp --to json -o out/a.json", "out/a.json"},
    {"aas doorway.bsp -o out/a.aas", "out/a.aas"},
    {"plot maps/hall.map -o out/a.svg", "out/a.svg"},
    {"plot isle/isle.asc --pixels 64 -o out/a.png", "out/a.png"},
    {"plot --formation line -o out/a.svg", "out/a.svg"},
    {"run isle/flat.scenario --events out/a.jsonl", "out/a.jsonl"},
    {"run isle/flat.scenario --report out/a.html", "out/a.html"},
    {"check a.cpp --write-baseline out/known", "out/known"},
    {"check maps/hall.map --point-files out", "out/hall.lin"},
    {"check --fix out/a.cpp", "out/a.cpp"}, // last, as a device cannot be fixed
};

#define EVENT "{\"t\":1,\"event\":\"spawn\",\"x\":2,\"y\":3}\n"
#define FIXABLE "class A {}\nclass B: Gone {};\n"

static void prepare(void)
{
    lay_out_inputs();
    write_bytes("doorway.bsp", read_file(SOURCE_FOLDER "/examples/doorway.bsp"));
    write_file("a.cpp", FIXABLE);
    write_file("request", "Content-Length: 2\r\n\r\n{}");
}

// The status comes last, and both streams go through a pipe, to which no limit on files applies.
static const char *without_room(const char *arguments)
{
    return shell(text_of("(ulimit -f 0; muster %s; echo status $?) 2>&1 | cat", arguments)).out;
}

static void expect_untouched(const char *file, Str content)
{
    cr_expect(str_equal(read_file(file), content), "%s has changed", file);
    expect_text(shell("find out -type f").out, text_of("%s\n", file));
}

Test(outputs, a_full_standard_output_is_an_error)
{
    prepare();
    for (size_t i = 0; i < COUNT_OF(printers); i++) {
        const Outcome full = shell(text_of("muster %s >/dev/full", printers[i]));
        cr_expect(full.status == 2 && strstr(full.err, "cannot write the output: No space left"),
                  "%s: status %d, %s", printers[i], full.status, full.err);
    }
    expect_contains(without_room("explain >out"), "the output: File too large\nstatus 2");
}

Test(outputs, a_closed_pipe_ends_it_quietly)
{
    prepare();
    for (size_t i = 0; i < COUNT_OF(printers); i++) {
        // Some parents leave the signal ignored.
        const Outcome closed = shell(text_of(WITH_CLOSED_PIPE "%s muster %s >&4",
                                             i % 2 ? "trap '' PIPE;" : "", printers[i]));
        // `aas` has told of its file by then.
        const bool has_written = str_starts_with(str_from(closed.err), STR("Wrote "));
        const char *complaint = has_written ? strchr(closed.err, '\n') + 1 : closed.err;
        cr_expect(closed.status == 128 + SIGPIPE && !*complaint, "%s: status %d, %s", printers[i],
                  closed.status, closed.err);
    }
}

Test(outputs, a_file_that_cannot_be_finished_stays_as_it_was)
{
    prepare();
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        const bool is_fix = i + 1 == COUNT_OF(writers);
        write_file(writers[i].file, is_fix ? FIXABLE : "");
        if (!is_fix) shell(text_of("muster %s; rm -f out/hall.*.lin", writers[i].arguments));
        const Str before = read_file(writers[i].file);
        cr_expect(before.length > 0, "%s", writers[i].arguments);
        const char *said = without_room(writers[i].arguments);
        expect_contains(said,
                        text_of("muster: cannot write '%s': File too large\n", writers[i].file));
        expect_contains(said, "status 2");
        expect_untouched(writers[i].file, before);
        remove(writers[i].file);
    }
}

Test(outputs, a_full_device_is_named)
{
    prepare();
    for (size_t i = 0; i + 1 < COUNT_OF(writers); i++) {
        const Outcome full = shell(text_of("mkdir -p out; ln -sf /dev/full %s; muster %s",
                                           writers[i].file, writers[i].arguments));
        cr_expect(full.status == 2, "%s", writers[i].arguments);
        expect_contains(full.err, text_of("cannot write '%s': No space left", writers[i].file));
    }
}

Test(outputs, a_long_run_stops_when_its_output_is_of_no_use)
{
    prepare();
    const char *const options[] = {">&4", "--events - >&4", "--runs 1000 >&4"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        cr_expect(shell(text_of(WITH_CLOSED_PIPE ENDLESS_RUN "%s", options[i])).status ==
                      128 + SIGPIPE,
                  "%s", options[i]);
    }
    const Outcome named = shell("mkfifo p; head -c 1 p & " ENDLESS_RUN "--speed 9 --events p");
    cr_expect(named.status == 128 + SIGPIPE && !*named.err);

    write_file("out/a", EVENT);
    expect_contains(shell("ulimit -f 9; " ENDLESS_RUN "--speed 9 --events out/a").err,
                    "File too large");
    cr_expect(shell(ENDLESS_RUN "--speed 9 --events - --report out/b >/dev/full").status == 2);
    expect_untouched("out/a", STR(EVENT));
}

Test(outputs, an_interrupt_leaves_no_temporary)
{
    prepare();
    write_file("out/a", EVENT);
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        signal(numbers[i], SIG_DFL); // the tests themselves may run in the background
        write_file("script",
                   text_of("(until [ -e out/a.*.tmp ]; do sleep 0.01; done; kill -%d $$) &\n"
                           "exec " ENDLESS_RUN "--events out/a",
                           numbers[i]));
        cr_expect(shell("sh script; exit $?").status == 128 + numbers[i]);
        expect_untouched("out/a", STR(EVENT));
    }
}
