// Each text format, saved in each way, against the clean file. docs/text-files.md has the table.
#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <stdio.h>

#include "base/path.h"
#include "base/unicode.h"
#include "tests/saved/saving.h"

SUITE(saved);

typedef enum { OTHER, CONFIG, JSON } Family;

typedef struct {
    const char *path;
    Family family;
    const char *reader;      // the operand through which it is checked
    const char *compiled;    // the operand of a bundle that it goes into, or NULL
    const char *on_capitals; // part of the remark on its name in capitals, or NULL
} Format;

static const Format formats[] = {
    {"config.cpp", CONFIG, ".", "isle.scenario", "addon/config-name-case"},
    {HEADER_FILE, CONFIG, ".", "isle.scenario", "preprocessor/include-case"},
    {"$PBOPREFIX$", OTHER, ".", "isle.scenario", NULL},
    {"données/herbe.rvmat", CONFIG, "données", NULL, NULL},
    {"données/model.cfg", CONFIG, "données", NULL, NULL},
    {"mission/description.ext", CONFIG, "mission", NULL, NULL},
    {"mission/mission.sqm", CONFIG, "mission", NULL, NULL},
    {PATROLS_FILE, JSON, "server", "isle.scenario", NULL},
    {LOCATIONS_FILE, JSON, "server", "server", NULL},
    {LOADOUT_FILE, JSON, "server server/profiles/*/*/*", NULL, "from 'LÉGION' in letter case"},
    {"server/serverDZ.cfg", OTHER, "server", NULL, NULL},
    {"quake/maps/cave.map", OTHER, "quake", "quake", NULL},
    {"quake/scripts/cave.shader", OTHER, "quake", "quake", NULL},
    {"terrain/relief.asc", OTHER, "isle.scenario", "isle.scenario", NULL},
    {"terrain/points.xyz", OTHER, "terrain/[pP]*", "terrain/[pP]*", NULL},
    {"terrain/layers.cfg", CONFIG, "isle.scenario", "isle.scenario", NULL},
    {"terrain/objects.txt", OTHER, "isle.scenario", "isle.scenario", NULL},
    {"isle.scenario", OTHER, ".", "[iI]*", NULL},
    {"muster.conf", OTHER, ".", "isle.scenario", NULL},
    {"déjà vu.baseline", OTHER, "données --baseline [dD]*.*", NULL, NULL},
};

#define CHECK "muster check --notes --format gcc "

// The rule that names the way of saving, or NULL if nothing is to be said.
static const char *remark_on(Family family, const Saver *saver)
{
    if (family == JSON) return saver->traits & MARKED ? "json/encoding" : NULL;
    return family == CONFIG && (saver->traits & WIDE) ? "input/utf-16" : NULL;
}

// Findings with `remark` in them, unless that is NULL, must be there, and are left out.
static const char *without_remarks(const char *findings, const char *remark, const char *what)
{
    if (!remark) return findings;
    Buffer others = {.memory = test_arena()->memory};
    for (Str rest = str_from(findings); rest.length > 0;) {
        const Str line = str_cut(&rest, '\n');
        if (!str_find(line, str_from(remark)))
            buffer_append(&others, str_between(line.start, rest.start));
    }
    cr_expect(others.count < strlen(findings), "%s: %s is not reported", what, remark);
    return buffer_finish(&others, test_arena()).start;
}

static Result result_for(const Format *format)
{
    Result result = {shell(text_of(CHECK "%s 2>&1 | LC_ALL=C sort -f", format->reader)).out,
                     STR("")};
    if (format->compiled &&
        shell(text_of("muster compile %s -o ../a.mcb", format->compiled)).status == 0)
        result.bundle = read_file("../a.mcb");
    return result;
}

static void expect_same_findings(const char *actual, const char *expected, const char *what)
{
    cr_expect(strcmp(actual, expected) == 0, "%s:\n%s\ninstead of:\n%s", what, actual, expected);
}

// With messages, this is what all the other tests compare against.
Test(saved, the_clean_project_has_these_findings)
{
    write_project();
    expect_text(shell(CHECK ". server/profiles/*/*/* | sed 's/: .* \\[/ [/'").out,
                "config.cpp:5:40 [custom/cable]\n"
                "config.cpp:5:62 [addon/missing-file]\n"
                "config.cpp:12:23 [config/extra-semicolon]\n"     //
                HEADER_FILE ":7:100 [config/missing-semicolon]\n" //
                HEADER_FILE ":10:34 [style/unquoted-text]\n"      //
                HEADER_FILE ":12:56 [ambient/unknown-entry]\n"
                "données/herbe.rvmat:3:29 [config/stray-semicolon]\n"
                "données/model.cfg:2:57 [config/base-case]\n"
                "isle.scenario:8:5 [terrain/mask-colour]\n"
                "isle.scenario:10:65 [terrain/unused-pattern]\n"
                "mission/description.ext:2:36 [config/stray-semicolon]\n"
                "mission/mission.sqm:3:43 [config/extra-semicolon]\n" //
                PATROLS_FILE ":7:52 [patrol/range-end]\n"             //
                PATROLS_FILE ":11:41 [patrol/name-case]\n"            //
                LOADOUT_FILE ":2:33 [schema/unknown-key]\n");
}

// Otherwise a file that is misread, or not read at all, could pass for one that is read well.
Test(saved, each_file_bears_on_its_result)
{
    write_project();
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        const Str text = read_file(format->path);
        const Result clean = result_for(format);
        cr_expect(!format->compiled || clean.bundle.length > 0, "%s has no bundle", format->path);
        write_file(format->path, "");
        const Result empty = result_for(format);
        cr_expect(strcmp(empty.findings, clean.findings) != 0 ||
                      !str_equal(empty.bundle, clean.bundle),
                  "%s makes no difference", format->path);
        write_bytes(format->path, text);
    }
}

ParameterizedTestParameters(saved, each_way_of_saving_gives_the_clean_findings_and_bundle)
{
    static size_t rows[COUNT_OF(formats)];
    for (size_t i = 0; i < COUNT_OF(rows); i++) rows[i] = i;
    return cr_make_param_array(size_t, rows, COUNT_OF(rows));
}

ParameterizedTest(const size_t *row, saved, each_way_of_saving_gives_the_clean_findings_and_bundle)
{
    const Format *format = &formats[*row];
    write_project();
    const Str text = read_file(format->path);
    const Result clean = result_for(format);
    for (const Saver *saver = savers; saver->name; saver++) {
        const char *what = text_of("%s as %s", format->path, saver->name);
        const char *remark = remark_on(format->family, saver);
        write_bytes(format->path, saved_as(saver, text));
        const Result result = result_for(format);
        expect_same_findings(without_remarks(result.findings, remark, what), clean.findings, what);
        const bool is_refused = format->family == JSON && remark;
        cr_expect(str_equal(result.bundle, is_refused ? STR("") : clean.bundle),
                  "%s: another bundle", what);
    }
}

// The lines of `findings` that are not among the clean ones and have `part` in them.
static size_t count_new(const char *findings, const char *clean, const char *part)
{
    size_t count = 0;
    for (Str rest = str_from(findings); rest.length > 0;) {
        const Str line = str_cut(&rest, '\n');
        count += !str_find(str_from(clean), line) && str_find(line, str_from(part));
    }
    return count;
}

ParameterizedTestParameters(saved, text_that_is_not_read_gets_one_finding_and_is_not_changed)
{
    static size_t rows[COUNT_OF(formats)];
    for (size_t i = 0; i < COUNT_OF(rows); i++) rows[i] = i;
    return cr_make_param_array(size_t, rows, COUNT_OF(rows));
}

ParameterizedTest(const size_t *row, saved,
                  text_that_is_not_read_gets_one_finding_and_is_not_changed)
{
    static const Saver ways[] = {
        {"(CR) alone; save it with LF", "UTF-8", PLAIN, "\r", "\r"},
        {"(CR) alone; save it with LF", "UTF-16BE", WIDE | MARKED, "\r", "\n"},
        {"(Ctrl+Z); remove", "UTF-8", PLAIN, "\r\n", "\r\n\x1A"},
        {"UTF-16 without a byte order mark; if it is text, save", "UTF-16LE", WIDE, "\n", ""},
    };
    const Format *format = &formats[*row];
    write_project();
    const Str text = read_file(format->path);
    // A binary .map that is only found in a folder is taken for another game's.
    const char *operand = strstr(format->path, ".map") ? format->path : format->reader;
    const char *clean = shell(text_of(CHECK "%s 2>&1", operand)).out;
    for (const Saver *way = ways; way < ways + COUNT_OF(ways); way++) {
        const Str bytes = saved_as(way, text);
        write_bytes(format->path, bytes);
        const Outcome outcome = shell(text_of(CHECK "--strict %s 2>&1", operand));
        cr_expect(outcome.status != 0 && count_new(outcome.out, clean, way->name) == 1 &&
                      count_new(outcome.out, clean, format->path) == 1,
                  "%s, %s:\n%s", format->path, way->name, outcome.out);
        shell(text_of(CHECK "--fix %s", operand));
        cr_expect(str_equal(read_file(format->path), bytes), "%s is changed", format->path);
    }
}

Test(saved, a_code_page_gets_one_finding_unless_only_comments_and_titles_show_it)
{
    static const char *const harmless[] = {HEADER_FILE,          "données/herbe.rvmat",
                                           "données/model.cfg",  "quake/scripts/cave.shader",
                                           "terrain/relief.asc", "terrain/points.xyz",
                                           "déjà vu.baseline"};
    const Saver windows = {"Windows-1252", "WINDOWS-1252", PLAIN, "\r\n", "\r\n"};
    write_project();
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        bool is_harmless = false;
        for (size_t i = 0; i < COUNT_OF(harmless); i++)
            is_harmless |= strcmp(harmless[i], format->path) == 0;
        const Str text = read_file(format->path);
        const Result clean = result_for(format);
        write_bytes(format->path, saved_as(&windows, text));
        const Result result = result_for(format);
        write_bytes(format->path, text);
        if (is_harmless) {
            expect_same_findings(result.findings, clean.findings, format->path);
            cr_expect(str_equal(result.bundle, clean.bundle), "%s: another bundle", format->path);
        } else {
            cr_expect(count_new(result.findings, clean.findings, "save the file as UTF-8") == 1,
                      "%s:\n%s", format->path, result.findings);
        }
    }
}

static const char *with_name_in_capitals(const char *path)
{
    const Str name = path_name(str_from(path));
    Buffer out = {.memory = test_arena()->memory};
    buffer_append(&out, str_between(path, name.start));
    for (Str rest = name; rest.length > 0;) {
        const uint32_t c = unicode_take(&rest);
        unicode_append(&out, (c >= 'a' && c <= 'z') || c >= 0xE0 ? c - ('a' - 'A') : c);
    }
    return buffer_finish(&out, test_arena()).start;
}

Test(saved, names_in_capitals_give_the_clean_findings_and_bundle)
{
    write_project();
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        const char *path = with_name_in_capitals(format->path);
        const Result clean = result_for(format);
        cr_assert(rename(format->path, path) == 0);
        const Result result = result_for(format);
        cr_assert(rename(path, format->path) == 0);

        const char *findings = without_remarks(result.findings, format->on_capitals, path);
        const bool is_map = str_ends_with_nocase(str_from(path), STR(".map")); // its name is stored
        cr_expect(unicode_equal_nocase(str_from(findings), str_from(clean.findings)),
                  "%s:\n%s\ninstead of:\n%s", path, findings, clean.findings);
        cr_expect(is_map ? result.bundle.length == clean.bundle.length
                         : str_equal(result.bundle, clean.bundle),
                  "%s: another bundle", path);
    }
}

Test(saved, standard_input_is_read_as_the_file_is)
{
    static const struct {
        const char *path, *command;
    } inputs[] = {
        {"données/herbe.rvmat", "check --notes --format gcc -"},
        {PATROLS_FILE, "check --format gcc -"},
        {"quake/maps/cave.map", "check --notes --format gcc -"},
        {"terrain/relief.asc", "check -"},
        {"terrain/points.xyz", "check - --stdin-name a.xyz"},
        {"isle.scenario", "check --format gcc - --stdin-name b.scenario"},
    };
    write_project();
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const char *line = text_of(
            "muster %s --ignore input/utf-16,json/encoding <../in 2>&1 | sed 's/ in [0-9.]* m*s//'",
            inputs[i].command);
        const Str text = read_file(inputs[i].path);
        write_bytes("../in", text);
        const char *clean = shell(line).out;
        expect_lacks(clean, "syntax");
        for (const Saver *saver = savers; saver->name; saver++) {
            write_bytes("../in", saved_as(saver, text));
            expect_same_findings(shell(line).out, clean,
                                 text_of("%s as %s", inputs[i].path, saver->name));
        }
    }
}

// JSON loses a mark and UTF-16, since those are findings with a fix.
static Saver after_fixing(Family family, Saver saver)
{
    if (family != JSON || !remark_on(family, &saver)) return saver;
    return (Saver){saver.name, "UTF-8", PLAIN, saver.line_end, saver.file_end};
}

Test(saved, fixes_keep_the_encoding_and_the_line_ends)
{
    size_t fixable = 0;
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        const char *fix = text_of("muster check --notes --fix %s", format->reader);
        write_project();
        const Str text = read_file(format->path);
        shell(fix);
        const Str fixed = read_file(format->path);
        if (str_equal(text, fixed)) continue;
        fixable++;
        for (const Saver *saver = savers; saver->name; saver++) {
            write_bytes(format->path, saved_as(saver, text));
            shell(fix);
            const Saver kept = after_fixing(format->family, *saver);
            cr_expect(str_equal(read_file(format->path), saved_as(&kept, fixed)), "%s as %s",
                      format->path, saver->name);
        }
    }
    cr_expect(fixable == 8, "%zu files have fixes", fixable);
}
