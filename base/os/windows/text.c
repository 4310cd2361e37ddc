// Paths, errors, character sets and decimal numbers, on Windows.
#include <limits.h>
#include <stdlib.h>
#include <wchar.h>

#include "base/os/windows/win32.h"

enum { WINDOWS_1252 = 1252 };

#define LONG_PREFIX L"\\\\?\\"
#define SHARE_PREFIX L"\\\\?\\UNC"

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (!block) SetLastError(ERROR_NOT_ENOUGH_MEMORY);
    return block;
}

wchar_t *win32_wide(const char *text)
{
    const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, NULL, 0);
    wchar_t *wide = count > 0 ? allocate((size_t)count, sizeof *wide) : NULL;
    if (wide) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *win32_narrow(const wchar_t *text)
{
    const int count = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = count > 0 ? allocate((size_t)count, 1) : NULL;
    if (narrow) WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, count, NULL, NULL);
    return narrow;
}

bool win32_is_device(const wchar_t *path)
{
    return wcsncmp(path, L"\\\\.\\", 4) == 0;
}

static wchar_t *with_prefix(const wchar_t *full)
{
    const bool has_prefix = win32_is_device(full) || wcsncmp(full, LONG_PREFIX, 4) == 0;
    const bool is_share = !has_prefix && full[0] == '\\';
    const wchar_t *prefix = is_share ? SHARE_PREFIX : LONG_PREFIX;
    const size_t start = has_prefix ? 0 : wcslen(prefix);
    const wchar_t *rest = full + is_share;
    wchar_t *path = allocate(start + wcslen(rest) + 1, sizeof *path);
    if (path) wmemcpy(wmemcpy(path, prefix, start) + start, rest, wcslen(rest));
    return path;
}

wchar_t *win32_path(const char *path)
{
    wchar_t *wide = win32_wide(path);
    const DWORD room = wide ? GetFullPathNameW(wide, 0, NULL, NULL) : 0;
    wchar_t *full = room > 0 ? allocate(room, sizeof *full) : NULL;
    wchar_t *result =
        full && GetFullPathNameW(wide, room, full, NULL) > 0 ? with_prefix(full) : NULL;
    free(full);
    free(wide);
    return result;
}

// Microsoft's strerror has one buffer for each thread, so its result would not last.
OsError win32_error(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_NO_UNICODE_TRANSLATION: return "No such file or directory";
    case ERROR_DIRECTORY: return "Not a directory";
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return "Permission denied";
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return "File exists";
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return "No space left on device";
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return "memory ran out";
    case ERROR_FILENAME_EXCED_RANGE: return "its name is too long";
    case ERROR_NOT_READY: return "the drive is not ready";
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_NETNAME_DELETED: return "the network share cannot be reached";
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return "another program has it open";
    default: return "Input/output error";
    }
}

// Windows converts only to and from its own UTF-16, which is little-endian.

static bool append_swapped(Buffer *out, Str text)
{
    if (text.length % 2 != 0 || !buffer_reserve(out, text.length)) return false;
    for (size_t i = 0; i < text.length; i++) out->items[out->count++] = text.start[i ^ 1];
    return true;
}

static UINT code_page(OsCharset charset)
{
    return charset == OS_UTF8 ? CP_UTF8 : WINDOWS_1252;
}

static bool decode(Buffer *wide, OsCharset from, Str text)
{
    if (from == OS_UTF16_BE) return append_swapped(wide, text);
    if (from == OS_UTF16_LE) {
        buffer_append(wide, text);
        return text.length % 2 == 0;
    }
    if (!buffer_reserve(wide, text.length * sizeof(wchar_t))) return false;
    const int count = MultiByteToWideChar(code_page(from), MB_ERR_INVALID_CHARS, text.start,
                                          (int)text.length, (void *)wide->items, (int)text.length);
    wide->count = (size_t)count * sizeof(wchar_t);
    return count > 0;
}

static bool encode(Buffer *out, OsCharset to, Str wide)
{
    if (to == OS_UTF16_BE) return append_swapped(out, wide);
    if (to == OS_UTF16_LE) {
        buffer_append(out, wide);
        return true;
    }
    const wchar_t *units = (const void *)wide.start;
    const int count = (int)(wide.length / sizeof *units);
    const DWORD flags = to == OS_UTF8 ? WC_ERR_INVALID_CHARS : WC_NO_BEST_FIT_CHARS;
    BOOL lacks_one = FALSE;
    const int length = WideCharToMultiByte(code_page(to), flags, units, count, NULL, 0, NULL,
                                           to == OS_UTF8 ? NULL : &lacks_one);
    if (length == 0 || lacks_one || !buffer_reserve(out, (size_t)length)) return false;
    WideCharToMultiByte(code_page(to), flags, units, count, out->items + out->count, length, NULL,
                        NULL);
    out->count += (size_t)length;
    return true;
}

bool os_convert_text(Buffer *out, OsCharset to, OsCharset from, Str text)
{
    if (text.length == 0) return true;
    Buffer wide = {.memory = out->memory};
    const bool is_converted =
        text.length <= INT_MAX && decode(&wide, from, text) && encode(out, to, buffer_text(&wide));
    buffer_free(&wide);
    return is_converted;
}

// On Windows this code is only in the command, which never leaves the "C" locale.
bool os_parse_decimal(Str text, bool is_float, double *value)
{
    char *copy = calloc(text.length + 1, 1);
    if (!copy) return false;
    memcpy(copy, text.start, text.length);
    *value = is_float ? (double)strtof(copy, NULL) : strtod(copy, NULL);
    free(copy);
    return true;
}

void os_keeping_locale(void (*function)(void *context), void *context)
{
    function(context);
}
