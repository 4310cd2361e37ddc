// Reading files and folders, on Windows.
#include <stdlib.h>
#include <wchar.h>

#include "base/limits.h"
#include "base/os/reader.h"
#include "base/os/windows/win32.h"
#include "base/path.h"

HANDLE win32_open(const char *path, DWORD access)
{
    wchar_t *wide = win32_path(path);
    HANDLE file =
        wide ? CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                           NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
             : INVALID_HANDLE_VALUE;
    const DWORD error = GetLastError();
    free(wide);
    SetLastError(error);
    return file;
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static bool is_recent(uint64_t written)
{
    FILETIME clock;
    GetSystemTimeAsFileTime(&clock);
    const uint64_t now = joined(clock.dwHighDateTime, clock.dwLowDateTime);
    const uint64_t ticks_per_second = 10000000;
    return (now > written ? now - written : written - now) <= OS_RECENT_SECONDS * ticks_per_second;
}

static OsStatus status_of(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about))
        return (OsStatus){.kind = OS_OTHER};
    const uint64_t written =
        joined(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime);
    return (OsStatus){
        .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE,
        .size = joined(about.nFileSizeHigh, about.nFileSizeLow),
        .identity = {about.dwVolumeSerialNumber, joined(about.nFileIndexHigh, about.nFileIndexLow)},
        .written = written,
        .is_recent = is_recent(written)};
}

// Without the prefix for long paths, and with '/'. The caller frees it; NULL on failure.
static char *final_path(HANDLE file)
{
    const DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *wide = room > 0 ? calloc(room + 1, sizeof *wide) : NULL;
    char *path =
        wide && GetFinalPathNameByHandleW(file, wide, room + 1, 0) > 0 ? win32_narrow(wide) : NULL;
    free(wide);
    if (path) path_from_windows(path);
    return path;
}

// Some network and cloud drives number no files. There, the path has to tell them apart.
static uint64_t number_by_path(HANDLE file)
{
    char *path = final_path(file);
    uint64_t hash = 0;
    for (const char *c = path ? path : ""; *c != '\0'; c++)
        hash = (hash ^ (unsigned char)to_lower(*c)) * UINT64_C(0x100000001B3); // as in FNV-1a
    free(path);
    return hash;
}

OsStatus os_status(const char *path)
{
    HANDLE file = win32_open(path, 0);
    if (file == INVALID_HANDLE_VALUE) return (OsStatus){.kind = OS_MISSING};
    OsStatus status = status_of(file);
    if (status.kind != OS_OTHER && (status.identity[1] == 0 || status.identity[1] == UINT64_MAX))
        status.identity[1] = number_by_path(file);
    CloseHandle(file);
    return status;
}

bool os_leads_to_stream(const char *path, FILE *stream)
{
    const OsStatus named = os_status(path);
    const OsStatus opened =
        status_of(GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE));
    return named.kind == OS_FILE &&
           memcmp(named.identity, opened.identity, sizeof named.identity) == 0;
}

// NULL, with the error set, unless it is a regular file.
static HANDLE open_regular(const char *path, uint64_t *size, OsError *error)
{
    HANDLE file = win32_open(path, GENERIC_READ);
    if (file == INVALID_HANDLE_VALUE) {
        *error = win32_error();
        return NULL;
    }
    const OsStatus status = status_of(file);
    *size = status.size;
    if (status.kind == OS_FILE) return file;
    *error = status.kind == OS_FOLDER ? "it is a folder" : "it is not a regular file";
    CloseHandle(file);
    return NULL;
}

static OsError read_open_file(Arena *arena, HANDLE file, DWORD size, Str *bytes)
{
    char *content = arena_adopt(arena, memory_resize(arena->memory, NULL, (size_t)size + 1, 1));
    if (!content) return "memory ran out";
    DWORD length = 0;
    if (!ReadFile(file, content, size, &length, NULL)) return win32_error();
    content[length] = '\0';
    *bytes = (Str){content, length};
    return NULL;
}

OsError os_read_file(Arena *arena, const char *path, Str *bytes)
{
    uint64_t size = 0;
    OsError error = NULL;
    HANDLE file = open_regular(path, &size, &error);
    if (!file) return error;
    error =
        size > LIMIT_FILE_BYTES ? OS_TOO_LARGE : read_open_file(arena, file, (DWORD)size, bytes);
    CloseHandle(file);
    return error;
}

OsError os_reader_open(OsReader *reader, const char *path)
{
    uint64_t size = 0;
    OsError error = NULL;
    *reader = (OsReader){.handle = open_regular(path, &size, &error)};
    return error;
}

OsError os_reader_take(OsReader *reader, char *bytes, size_t *size)
{
    DWORD got = 0;
    const bool is_read = ReadFile(reader->handle, bytes, (DWORD)*size, &got, NULL);
    *size = got;
    return is_read ? NULL : win32_error();
}

void os_reader_close(OsReader *reader)
{
    CloseHandle(reader->handle);
}

OsError os_map_file(const char *path, size_t most, Str *bytes)
{
    uint64_t size = 0;
    OsError error = NULL;
    HANDLE file = open_regular(path, &size, &error);
    if (!file) return error;
    *bytes = STR("");
    if (size > most) size = most;
    if (size > 0) {
        HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
        const void *view = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size) : NULL;
        if (view) *bytes = (Str){view, size};
        if (!view) error = win32_error();
        if (mapping) CloseHandle(mapping);
    }
    CloseHandle(file);
    return error;
}

void os_unmap_file(Str bytes)
{
    if (bytes.length > 0) UnmapViewOfFile(bytes.start);
}

// Unlocking pages that are not locked takes them out of the working set.
void os_forget_mapped(Str bytes)
{
    if (bytes.length > 0) VirtualUnlock((void *)bytes.start, bytes.length);
}

// Some RAM disks cannot give a final path. There the absolute one has to do.
const char *os_real_path(Arena *arena, const char *path)
{
    HANDLE file = win32_open(path, 0);
    if (file == INVALID_HANDLE_VALUE) return NULL;
    char *real = final_path(file);
    CloseHandle(file);
    if (!real) {
        wchar_t *full = win32_path(path);
        real = full ? win32_narrow(full) : NULL;
        if (real) path_from_windows(real);
        free(full);
    }
    const char *kept = real ? arena_string(arena, str_from(real)) : NULL;
    free(real);
    return kept;
}

static OsEntry entry_of(Arena *arena, const char *folder, const WIN32_FIND_DATAW *found)
{
    char *name = win32_narrow(found->cFileName);
    OsEntry entry = {.name = name ? arena_string(arena, str_from(name)) : NULL,
                     .kind =
                         found->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? OS_FOLDER : OS_FILE};
    arena->memory->exhausted |= !name;
    free(name);
    if (entry.name && found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) {
        const char *link = path_join(arena, str_from(folder), str_from(entry.name));
        if (link) entry.kind = os_status(link).kind;
    }
    return entry;
}

OsError os_list_folder(Arena *arena, const char *path, OsListing *listing)
{
    *listing = (OsListing){0};
    const char *pattern = path_join(arena, str_from(path), STR("*"));
    wchar_t *wide = pattern ? win32_path(pattern) : NULL;
    WIN32_FIND_DATAW found;
    HANDLE search =
        wide ? FindFirstFileExW(wide, FindExInfoBasic, &found, FindExSearchNameMatch, NULL, 0)
             : INVALID_HANDLE_VALUE;
    // The top of an empty drive has not even a "." in it.
    const OsError error = search != INVALID_HANDLE_VALUE || GetLastError() == ERROR_FILE_NOT_FOUND
                              ? NULL
                              : win32_error();
    free(wide);
    if (search == INVALID_HANDLE_VALUE) return error;

    VEC(OsEntry) entries = {0};
    do {
        if (wcscmp(found.cFileName, L".") == 0 || wcscmp(found.cFileName, L"..") == 0) continue;
        const OsEntry entry = entry_of(arena, path, &found);
        if (entry.name) VEC_PUSH(arena->memory, &entries, entry);
    } while (FindNextFileW(search, &found));
    const OsError late = GetLastError() == ERROR_NO_MORE_FILES ? NULL : win32_error();
    FindClose(search);
    *listing = os_listing_of(arena, entries.items, entries.count);
    return late;
}
