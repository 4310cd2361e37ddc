// The arguments, console, environment and clock, on Windows.
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include "base/os/command.h"
#include "base/os/windows/win32.h"

#include <shellapi.h>

enum { STATUS_OUT_OF_MEMORY = 2, STATUS_BROKEN_PIPE = 141 }; // as a POSIX shell shows the second
enum { CONSOLE_BUFFER_BYTES = 16 << 10 };

// The console belongs to the shell too, so it is put back as it was.
static struct {
    UINT code_page;
    DWORD modes[2]; // of standard output and standard error; 0 if that is no console
} before;

static SRWLOCK temporary_lock = SRWLOCK_INIT;
static const wchar_t *temporary;

static HANDLE handle_of(const FILE *stream)
{
    if (stream == stdin) return GetStdHandle(STD_INPUT_HANDLE);
    return GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

static void restore_console(void)
{
    if (before.code_page != 0) SetConsoleOutputCP(before.code_page);
    if (before.modes[0] != 0) SetConsoleMode(handle_of(stdout), before.modes[0]);
    if (before.modes[1] != 0) SetConsoleMode(handle_of(stderr), before.modes[1]);
}

static void finish_console(void)
{
    fflush(NULL);
    restore_console();
}

static void prepare_console(void)
{
    HANDLE handles[] = {handle_of(stdout), handle_of(stderr)};
    for (size_t i = 0; i < COUNT_OF(handles); i++) GetConsoleMode(handles[i], &before.modes[i]);
    if (before.modes[0] == 0 && before.modes[1] == 0) return;
    before.code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    for (size_t i = 0; i < COUNT_OF(handles); i++)
        SetConsoleMode(handles[i], before.modes[i] | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    // Without a buffer, the C library writes to a console byte by byte, and cuts characters apart.
    setvbuf(stdout, NULL, _IOFBF, CONSOLE_BUFFER_BYTES);
    setvbuf(stderr, NULL, _IOFBF, CONSOLE_BUFFER_BYTES);
    atexit(finish_console);
}

void win32_set_temporary(const wchar_t *path)
{
    AcquireSRWLockExclusive(&temporary_lock);
    temporary = path;
    ReleaseSRWLockExclusive(&temporary_lock);
}

// The process ends after this, so the lock is kept.
static BOOL WINAPI clean_up(DWORD event)
{
    (void)event;
    AcquireSRWLockExclusive(&temporary_lock);
    if (temporary) DeleteFileW(temporary);
    restore_console();
    return FALSE;
}

// NULL if memory ran out. They last as long as the process.
static char **utf8_arguments(int *count)
{
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    char **words = wide ? calloc((size_t)*count + 1, sizeof *words) : NULL;
    bool is_whole = words != NULL;
    for (int i = 0; is_whole && i < *count; i++)
        is_whole = (words[i] = win32_narrow(wide[i])) != NULL;
    LocalFree(wide);
    if (!is_whole) free(words);
    return is_whole ? words : NULL;
}

void os_start_command(int *argc, char ***argv)
{
    FILE *const streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++) _setmode(_fileno(streams[i]), _O_BINARY);
    prepare_console();
    SetConsoleCtrlHandler(clean_up, TRUE);
    SetErrorMode(SEM_FAILCRITICALERRORS); // an empty drive is an error, and not a dialog
    *argv = utf8_arguments(argc);
    if (*argv) return;
    fputs("muster: memory ran out\n", stderr);
    exit(STATUS_OUT_OF_MEMORY);
}

bool os_has_windows_paths(void)
{
    return true;
}

bool os_owns_console(void)
{
    DWORD processes[2];
    return GetConsoleProcessList(processes, COUNT_OF(processes)) == 1 && os_is_terminal(stdin);
}

// Windows tells of a closed pipe only when a write fails.
void os_end_if_unread(FILE *stream)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how the C library gives a handle
    if (!ferror(stream) || GetFileType((HANDLE)_get_osfhandle(_fileno(stream))) != FILE_TYPE_PIPE)
        return;
    clean_up(0);
    ExitProcess(STATUS_BROKEN_PIPE);
}

bool os_sleep(double seconds)
{
    Sleep((DWORD)(seconds * 1000));
    return true;
}

// A console that is too old for escape sequences counts as a file.
bool os_is_terminal(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) &&
           (stream == stdin || mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

const char *os_environment(const char *name)
{
    wchar_t *wide_name = win32_wide(name);
    const wchar_t *value = wide_name ? _wgetenv(wide_name) : NULL;
    free(wide_name);
    // A command asks for only a few, so they are never freed.
    return value && *value ? win32_narrow(value) : NULL;
}

double os_seconds(void)
{
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}
