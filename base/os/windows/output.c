// Replacing files whole, on Windows: write a temporary beside the file, then move it over that.
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include "base/os/windows/win32.h"

enum {
    NAMES_TRIED = 100,
    SUFFIX_ROOM = 48,
    // A virus scanner or an indexer may hold a file for a moment.
    MOVES_TRIED = 10,
    MILLISECONDS_BETWEEN_MOVES = 50,
};

static wchar_t *wide_temporary; // of the one output that has a temporary

// Takes over the handle.
static OsError open_stream(OsOutput *output, HANDLE file)
{
    if (file == INVALID_HANDLE_VALUE) return win32_error();
    const int descriptor = _open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY);
    output->stream = descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
    if (output->stream) return NULL;
    const OsError error = os_last_error();
    if (descriptor >= 0) _close(descriptor);
    if (descriptor < 0) CloseHandle(file);
    return error;
}

static void forget_temporary(OsOutput *output)
{
    if (!output->temporary) return;
    win32_set_temporary(NULL);
    free(wide_temporary);
    wide_temporary = NULL;
    free(output->temporary);
    output->temporary = NULL;
}

static OsError open_temporary(OsOutput *output)
{
    const size_t size = strlen(output->path) + SUFFIX_ROOM;
    char *name = malloc(size);
    OsError error = "memory ran out";
    for (int attempt = 0; name && attempt < NAMES_TRIED; attempt++) {
        snprintf(name, size, "%s.%lu-%d.tmp", output->path, GetCurrentProcessId(), attempt);
        wchar_t *wide = win32_path(name);
        HANDLE file = wide ? CreateFileW(wide, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                         NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL)
                           : INVALID_HANDLE_VALUE;
        if (file != INVALID_HANDLE_VALUE) {
            output->temporary = name;
            win32_set_temporary(wide_temporary = wide);
            return open_stream(output, file);
        }
        const bool is_taken = GetLastError() == ERROR_FILE_EXISTS;
        error = win32_error();
        free(wide);
        if (!is_taken) break;
    }
    free(name);
    return error;
}

// A move would replace a link instead of its target, and would fail only at the end on a file that
// is read-only or in use.
static OsError open_beside(OsOutput *output, const char *path, bool exists)
{
    HANDLE old = exists ? win32_open(path, GENERIC_WRITE) : NULL;
    if (old == INVALID_HANDLE_VALUE) return win32_error();
    if (old) CloseHandle(old);
    Memory memory = {0};
    Arena scratch = {.memory = &memory};
    const char *target = exists ? os_real_path(&scratch, path) : path;
    output->path = target ? _strdup(target) : NULL;
    arena_free(&scratch);
    return output->path ? open_temporary(output) : "memory ran out";
}

// Opening it again by its name would write over what the shell has put there.
static OsError share_stream(OsOutput *output, FILE *standard)
{
    fflush(standard);
    HANDLE self = GetCurrentProcess();
    HANDLE copy = INVALID_HANDLE_VALUE;
    if (!DuplicateHandle(self,
                         GetStdHandle(standard == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE),
                         self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS))
        return win32_error();
    return open_stream(output, copy);
}

static OsError open_any(OsOutput *output, const char *path)
{
    if (os_leads_to_stream(path, stdout)) return share_stream(output, stdout);
    if (os_leads_to_stream(path, stderr)) return share_stream(output, stderr);
    wchar_t *wide = win32_path(path);
    const bool is_device = wide && win32_is_device(wide);
    free(wide);
    if (is_device) return open_stream(output, win32_open(path, GENERIC_WRITE));
    const OsKind kind = os_status(path).kind;
    return kind == OS_FOLDER ? "it is a folder" : open_beside(output, path, kind == OS_FILE);
}

OsError os_output_open(OsOutput *output, const char *path)
{
    *output = (OsOutput){0};
    const OsError error = open_any(output, path);
    if (error) os_output_discard(output);
    return error;
}

// ReplaceFileW keeps the old file's permissions and attributes. It needs an old file, and some
// drives lack it.
static OsError move_into_place(OsOutput *output)
{
    const bool existed = os_status(output->path).kind == OS_FILE;
    wchar_t *target = win32_path(output->path);
    OsError error = target ? NULL : win32_error();
    for (int attempt = 0; target && attempt < MOVES_TRIED; attempt++) {
        if (attempt > 0) Sleep(MILLISECONDS_BETWEEN_MOVES);
        const bool is_moved =
            (existed && ReplaceFileW(target, wide_temporary, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS,
                                     NULL, NULL)) ||
            MoveFileExW(wide_temporary, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
        error = is_moved ? NULL : win32_error();
        if (is_moved) break;
        // It could be opened for writing, so this is what "access denied" means here.
        if (GetLastError() == ERROR_ACCESS_DENIED) error = "another program has it open";
    }
    free(target);
    if (!error || !existed || os_status(output->path).kind == OS_FILE) return error;
    forget_temporary(output); // ReplaceFileW stopped halfway, so this is the only copy
    return OS_PARTLY_WRITTEN;
}

static bool is_on_disk(const OsOutput *output)
{
    return fflush(output->stream) == 0 && !ferror(output->stream) &&
           (!output->temporary || _commit(_fileno(output->stream)) == 0);
}

OsError os_output_commit(OsOutput *output)
{
    OsError error = is_on_disk(output) ? NULL : os_last_error();
    fclose(output->stream);
    output->stream = NULL;
    if (!error && output->temporary) error = move_into_place(output);
    if (!error) forget_temporary(output);
    os_output_discard(output);
    return error;
}

void os_output_discard(OsOutput *output)
{
    if (output->stream) fclose(output->stream);
    if (output->temporary) DeleteFileW(wide_temporary);
    forget_temporary(output);
    free(output->path);
    *output = (OsOutput){0};
}

// Once the file is being overwritten, nothing removes the copy but success.
static OsError edit_in_place(HANDLE file, const char *path, Str bytes)
{
    OsOutput copy = {0};
    OsError error = open_beside(&copy, path, true);
    if (!error &&
        (fwrite(bytes.start, 1, bytes.length, copy.stream) != bytes.length || !is_on_disk(&copy)))
        error = os_last_error();
    if (!error) {
        win32_set_temporary(NULL);
        DWORD written = 0;
        if (!WriteFile(file, bytes.start, (DWORD)bytes.length, &written, NULL) ||
            !SetEndOfFile(file) || !FlushFileBuffers(file)) {
            forget_temporary(&copy);
            error = OS_PARTLY_WRITTEN;
        }
    }
    os_output_discard(&copy);
    return error;
}

OsError os_edit_file(const char *path, Str bytes)
{
    HANDLE file = win32_open(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) return win32_error();
    BY_HANDLE_FILE_INFORMATION about;
    const bool has_links = GetFileInformationByHandle(file, &about) && about.nNumberOfLinks > 1;
    const OsError error = has_links ? edit_in_place(file, path, bytes) : NULL;
    CloseHandle(file);
    return has_links ? error : os_replace_file(path, bytes);
}

OsError os_make_folder(const char *path)
{
    if (os_status(path).kind == OS_FOLDER) return NULL;
    wchar_t *wide = win32_path(path);
    const OsError error = wide && CreateDirectoryW(wide, NULL) ? NULL : win32_error();
    free(wide);
    return error;
}
