// The one temporary file that a signal which ends the command removes.
#ifndef BASE_OS_POSIX_TEMPORARY_H
#define BASE_OS_POSIX_TEMPORARY_H

// Creates a file that must not exist yet, as open() does. `path` must last until it is forgotten.
int os_create_temporary(const char *path);
void os_forget_temporary(void);

#endif
