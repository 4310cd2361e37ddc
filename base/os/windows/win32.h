// What the files of the Windows port share.
#ifndef BASE_OS_WINDOWS_WIN32_H
#define BASE_OS_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/os/os.h"

// These return a block for free(), or NULL with the last error set.
wchar_t *win32_wide(const char *text);
char *win32_narrow(const wchar_t *text);

// The absolute form that starts with \\?\, to which the limit of 260 characters does not apply. A
// device, such as NUL, starts with \\.\ instead.
wchar_t *win32_path(const char *path);

bool win32_is_device(const wchar_t *path);

// Opens a file or a folder that exists, and lets other programs do anything with it meanwhile.
HANDLE win32_open(const char *path, DWORD access);

// GetLastError as an OsError. Where POSIX has the same error, this has the same words.
OsError win32_error(void);

// The file to remove if the user interrupts the command, or NULL. The name must last until the next
// call.
void win32_set_temporary(const wchar_t *path);

#endif
