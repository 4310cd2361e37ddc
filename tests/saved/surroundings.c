// The folder that a project is in, and the locale that it is opened in.
#include <locale.h>
#include <muster/muster.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/saved/saving.h"

SUITE(surroundings);

// All findings and bundles, through the library.
static Result library_result(const char *folder)
{
    static const char *const operands[] = {"isle.scenario", "mission", "quake",
                                           "terrain/points.xyz"};
    Buffer findings = {.memory = test_arena()->memory};
    Buffer bundles = {.memory = test_arena()->memory};
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        const char *const paths[] = {text_of("%s/%s", folder, operands[i]), NULL};
        muster_project *project = NULL;
        cr_assert(muster_project_open(paths, NULL, &project) == MUSTER_OK, "%s", paths[0]);
        const muster_diagnostic *found = NULL;
        for (size_t j = 0; (found = muster_project_diagnostic(project, j)); j++)
            buffer_format(&findings, "%u:%u %s\n", found->line, found->column, found->message);
        const void *bytes = NULL;
        size_t size = 0;
        if (muster_project_compile(project, &bytes, &size) == MUSTER_OK)
            buffer_append(&bundles, (Str){bytes, size});
        muster_project_free(project);
    }
    return (Result){buffer_finish(&findings, test_arena()).start,
                    buffer_finish(&bundles, test_arena())};
}

static void expect_same_result(Result actual, Result expected, const char *what)
{
    expect_text(actual.findings, expected.findings);
    cr_expect(expected.bundle.length > 0 && str_equal(actual.bundle, expected.bundle),
              "%s: another bundle", what);
}

Test(surroundings, the_folder_may_have_any_name)
{
    static const char *const folders[] = {"../Mes mods (été)", "../Мои моды", "../caf\xE9 50% [1]"};
    write_project();
    const Result clean = library_result("../work");
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        cr_assert(shell(text_of("cp -r . '%s'", folders[i])).status == 0);
        expect_same_result(library_result(folders[i]), clean, folders[i]);
    }
}

// Turkish has a decimal comma, and its capital I is not the capital of i.
static void select_comma_locale(void)
{
    const Outcome built = shell("localedef -i tr_TR -f ISO-8859-9 ../comma");
    cr_assert(built.status == 0, "localedef needs the package 'locales': %s", built.err);
    char folder[256];
    cr_assert(getcwd(folder, sizeof folder));
    setenv("LOCPATH", text_of("%s/..", folder), true);
    setenv("LC_ALL", "comma", true);
}

Test(surroundings, a_decimal_comma_in_the_locale_changes_nothing_for_the_command_or_a_host)
{
    const char *const commands =
        "muster check --format json . && muster run isle.scenario --events - && "
        "muster inspect --format json terrain/relief.asc && muster convert config.cpp --to json && "
        "muster eval 'x / 4' x=1.5";
    write_project();
    const Result clean = library_result("../work");
    const char *printed = shell(commands).out;
    expect_contains(printed, "\n0.375\n");

    select_comma_locale();
    expect_text(shell(commands).out, printed);
    cr_assert(setlocale(LC_ALL, ""));
    expect_text(text_of("%.1f", 1.5), "1,5");
    expect_same_result(library_result("../work"), clean, "in a host");
    expect_text(text_of("%.1f", 1.5), "1,5");
}
