// --watch, as a user meets it. A test waits for output, and never for time. To show that something
// starts no run, it makes a real change next, and finds that to be the cause of the next run.
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/command.h"
#include "tests/support/support.h"

#define WAITING "Watching for changes. Ctrl-C ends this.\n"
#define FINE "x = 1;\n"
#define FAULTY "x[] = 1;\n"

SUITE(watch);

static struct {
    pid_t process;
    int errors; // the pipe from its standard error
    size_t runs, printed;
} watch;

// What the next run writes to standard error.
static const char *next_errors(void)
{
    Buffer text = {.memory = test_arena()->memory};
    char c = 0;
    while (!str_ends_with_nocase(buffer_text(&text), STR(WAITING))) {
        cr_assert(read(watch.errors, &c, 1) == 1, "it ended:\n%s", buffer_terminated(&text));
        buffer_push(&text, c);
    }
    watch.runs++;
    return buffer_finish(&text, test_arena()).start;
}

static Outcome next_run(void)
{
    const char *errors = next_errors();
    const Str out = str_skip(read_file("../printed"), watch.printed);
    watch.printed += out.length;
    return (Outcome){.out = out.start, .err = errors};
}

static Outcome run_after(const char *cause)
{
    const Outcome outcome = next_run();
    expect_contains(outcome.err, text_of("\n==== Run %zu: %s ====\n", watch.runs, cause));
    return outcome;
}

static void launch(const char *words)
{
    const char *line = text_of("exec >../printed; exec '%s/muster' %s", BUILD_FOLDER, words);
    int ends[2];
    cr_assert(pipe(ends) == 0);
    watch.process = fork();
    cr_assert(watch.process >= 0);
    if (watch.process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL); // even if the test fails
        signal(SIGINT, SIG_DFL);
        dup2(ends[1], STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    watch.errors = ends[0];
}

static Outcome start(const char *words)
{
    launch(words);
    return next_run();
}

static void interrupt(void)
{
    int status = 0;
    cr_assert(kill(watch.process, SIGINT) == 0 && waitpid(watch.process, &status, 0) > 0);
    cr_expect(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
    expect_text(shell("find . -name '*.tmp'").out, "");
}

// In one step, so that a slow machine cannot show the watch half of it.
static void save(const char *path, const char *text)
{
    cr_assert(rename(write_file("../draft", text), path) == 0);
}

// Time for a run that should not happen. A slow machine can only hide such a run.
static void linger(void)
{
    os_sleep(1);
}

Test(watch, each_save_is_checked_and_an_error_does_not_end_it)
{
    write_files("#include \"a.hpp\"\n//// a.hpp\n" FINE);
    expect_text(start("check --watch --format gcc config.cpp").out, "");
    save("a.hpp", FAULTY);
    expect_contains(run_after("a.hpp has changed").out, "a.hpp:1:");
    save("a.hpp", FINE);
    expect_text(run_after("a.hpp has changed").out, "");

    cr_assert(remove("config.cpp") == 0);
    expect_contains(run_after("config.cpp is gone").err, "cannot read 'config.cpp'");
    save("config.cpp", FAULTY);
    expect_contains(run_after("config.cpp is new").out, "config.cpp:1:");
    interrupt();
}

Test(watch, settings_and_their_baseline_are_watched)
{
    write_file("mod/a.rvmat", FAULTY);
    cr_assert(shell("muster check mod --write-baseline known").status == 0);
    expect_contains(start("check --watch mod").out, "a.rvmat");
    save("muster.conf", "baseline = \"known\";\n");
    expect_text(run_after("muster.conf is new").out, "");
    save("known", "# muster baseline 1\n");
    expect_contains(run_after("known has changed").out, "a.rvmat");
    interrupt();
}

Test(watch, it_outlasts_an_include_folder_that_is_away)
{
    write_files("#include \"\\x\\a.hpp\"\n//// heads/x/a.hpp\n" FAULTY);
    expect_contains(start("check --watch config.cpp -I heads").out, "a.hpp:1:");
    cr_assert(rename("heads", "../away") == 0);
    expect_contains(next_run().err, "there is no folder 'heads'");
    linger();
    cr_assert(rename("../away", "heads") == 0);
    expect_contains(next_run().out, "a.hpp:1:");
    interrupt();
}

Test(watch, its_fixes_start_no_run)
{
    write_file("a.rvmat", "class A {}\n");
    expect_contains(start("check --watch --fix").err, "Made 1 fix.");
    linger();
    save("b.rvmat", "class B {}\n");
    expect_contains(run_after("b.rvmat is new").err, "Made 1 fix.");
    expect_text(read_file("b.rvmat").start, "class B {};\n");
    interrupt();
}

Test(watch, json_is_a_line_for_each_run_and_may_go_to_the_watched_folder)
{
    write_file("a.rvmat", FINE);
    start("check --watch --format json >out.json");
    linger();
    save("a.rvmat", FAULTY);
    run_after("a.rvmat has changed");
    interrupt();
    const Str printed = read_file("out.json");
    const char *second = strchr(printed.start, '\n') + 1;
    cr_expect(str_starts_with(printed, STR("{\"diagnostics\":[],")));
    expect_text(second, shell("muster check --format json").out);
}

Test(watch, its_output_starts_no_run_even_under_the_name_of_an_input)
{
    write_file("a.rvmat", FAULTY);
    start("check --watch >out.rvmat");
    linger();
    save("a.rvmat", FINE);
    run_after("a.rvmat has changed");
    interrupt();
}

Test(watch, the_report_is_that_of_the_last_good_run)
{
    cr_assert(shell("cp -R '" SOURCE_FOLDER "/examples/heath/.' .").status == 0);
    write_file("a.scenario", "load = [\".\"]; duration = 5;\n");
    const char *words = "run --watch a.scenario --report a.html --events a.json";
    expect_contains(start(words).err, "Wrote a.html.\n");
    const Str first = read_file("a.html");
    const Str config = read_file("config.cpp");
    linger();

    save("config.cpp", "class {");
    expect_lacks(run_after("config.cpp has changed").err, "Wrote");
    cr_expect(str_equal(read_file("a.html"), first));
    save("config.cpp", config.start);
    run_after("config.cpp has changed");
    save("a.scenario", "load = [\".\"]; duration = 9;\n");
    const char *summary = run_after("a.scenario has changed").out;
    interrupt();
    expect_text(summary, shell("muster run a.scenario --report b.html --events b.json").out);
    cr_expect(shell("cmp a.html b.html && cmp a.json b.json").status == 0);
    cr_expect(!str_equal(read_file("a.html"), first));
}

// The events are more than a pipe holds, so the run cannot end until they are read.
Test(watch, a_save_during_a_run_is_not_missed)
{
    cr_assert(shell("cp -R '" SOURCE_FOLDER "/examples/heath' . && mkfifo ../pipe").status == 0);
    launch("run --watch heath --place meadow --speed 50 --duration 300 --events ../pipe");
    const int events = open("../pipe", O_RDONLY);
    save("heath/config.cpp", "class {");
    char piece[4096];
    size_t total = 0;
    for (ssize_t got = 0; (got = read(events, piece, sizeof piece)) > 0;) total += (size_t)got;
    close(events);
    cr_expect(total > 100000, "only %zu bytes", total);
    next_errors();
    expect_contains(run_after("heath/config.cpp has changed").err, "error");
    interrupt();
}

Test(watch, what_cannot_work_is_refused_at_once)
{
    write_files(FINE "//// mine.html\n<p>");
    static const char *const cases[][2] = {
        {"check -", "standard input cannot be watched"},
        {"run -", "standard input cannot be watched"},
        {"check --write-baseline known", "would hide each new mistake"},
        {"check --format xml", "--format takes"},
        {"check -I gone", "there is no folder 'gone'"},
        {"check config.cpp gone.cpp", "cannot read 'gone.cpp'"},
        {"run config.cpp --events -", "--events needs a file"},
        {"run config.cpp --report mine.html", "is not overwritten"},
        {"run '" SOURCE_FOLDER "/examples/heath' --players 3", "is for patrols"},
        {"check --format json config.cpp >/dev/full", "cannot write the output"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = shell(text_of("timeout 60 muster %s --watch", cases[i][0]));
        cr_expect(outcome.status == 2, "%s", cases[i][0]);
        expect_contains(outcome.err, cases[i][1]);
        expect_lacks(outcome.err, WAITING);
    }
}

Test(watch, it_ends_when_nobody_reads_its_output)
{
    write_files(FAULTY);
    const char *line = "(timeout 60 muster check --watch config.cpp; echo $? >../status) | head -1";
    expect_contains(shell(line).out, "error");
    expect_text(read_file("../status").start, "141\n");
}
