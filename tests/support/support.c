#include "tests/support/support.h"

#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/os/os.h"

static Memory memory;
static Arena arena = {.memory = &memory};
static char sandbox[] = "/tmp/muster-test-XXXXXX";

void enter_sandbox(void)
{
    cr_assert(mkdtemp(sandbox) && chdir(sandbox) == 0 && mkdir("work", 0777) == 0 &&
              chdir("work") == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void leave_sandbox(void)
{
    nftw(sandbox, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    arena_free(&arena);
}

Arena *test_arena(void)
{
    return &arena;
}

const char *text_of(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *text = arena_vformat(&arena, format, values);
    va_end(values);
    return text;
}

const char *repeated(const char *text, size_t count)
{
    Buffer out = {.memory = &memory};
    for (size_t i = 0; i < count; i++) buffer_append(&out, str_from(text));
    return buffer_finish(&out, &arena).start;
}

const char *write_bytes(const char *path, Str bytes)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(arena_string(&arena, str_between(path, slash)), 0777);
    }
    FILE *file = fopen(path, "wb");
    cr_assert(file, "cannot write %s", path);
    fwrite(bytes.start, 1, bytes.length, file);
    fclose(file);
    return path;
}

const char *write_file(const char *path, const char *text)
{
    return write_bytes(path, str_from(text));
}

void write_files(const char *text)
{
    const char *path = "config.cpp";
    Buffer content = {.memory = &memory};
    for (Str rest = str_from(text); rest.length > 0;) {
        const Str line = str_cut(&rest, '\n');
        if (str_starts_with(line, STR("//// "))) {
            write_bytes(path, buffer_finish(&content, &arena));
            path = arena_string(&arena, str_skip(line, 5));
        } else {
            buffer_append(&content, str_between(line.start, rest.start));
        }
    }
    write_bytes(path, buffer_finish(&content, &arena));
}

Str read_file(const char *path)
{
    Str bytes = STR("");
    const OsError error = os_read_file(&arena, path, &bytes);
    cr_assert(!error, "cannot read %s: %s", path, error);
    return bytes;
}

bool file_exists(const char *path)
{
    return os_status(path).kind != OS_MISSING;
}

void expect_same_text(const char *actual, const char *expected, int line)
{
    cr_expect(actual && strcmp(actual, expected) == 0,
              "line %d:\n     got: %.2000s\nexpected: %.2000s", line, actual, expected);
}

void expect_part(const char *actual, const char *part, bool is_wanted, int line)
{
    cr_expect(actual && (strstr(actual, part) != NULL) == is_wanted,
              "line %d: '%s' should%s be in:\n%.3000s", line, part, is_wanted ? "" : " not",
              actual);
}

Outcome shell(const char *line)
{
    const char *script =
        text_of("PATH='%s':$PATH; unset NO_COLOR; (%s\n) </dev/null >%s/out 2>%s/err", BUILD_FOLDER,
                line, sandbox, sandbox);
    const int status =
        system(script); // NOLINT(cert-env33-c): users run the command from a shell too
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     read_file(text_of("%s/out", sandbox)).start,
                     read_file(text_of("%s/err", sandbox)).start};
}
