// Replacing files whole, on POSIX: write a temporary beside the file, then rename it.
#include "base/os/os.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/signals.h"

enum { NAMES_TRIED = 100, SUFFIX_ROOM = 48, PERMISSION_BITS = 07777 };

static int create_temporary(OsOutput *output)
{
    const size_t size = strlen(output->path) + SUFFIX_ROOM;
    char *name = malloc(size);
    for (int attempt = 0; name && attempt < NAMES_TRIED; attempt++) {
        snprintf(name, size, "%s.%ld-%d.tmp", output->path, (long)getpid(), attempt);
        const int file = os_create_temporary(name);
        if (file >= 0) {
            output->temporary = name;
            return file;
        }
        if (errno != EEXIST) break;
    }
    free(name);
    return -1;
}

static void forget_temporary(OsOutput *output)
{
    if (output->temporary) os_forget_temporary();
    free(output->temporary);
    output->temporary = NULL;
}

static FILE *open_temporary(OsOutput *output, const char *path, const struct stat *existing)
{
    // A rename would get past a read-only file, and would replace a link instead of its target.
    if (existing && access(path, W_OK) != 0) return NULL;
    output->path = existing ? realpath(path, NULL) : strdup(path);
    const int file = output->path ? create_temporary(output) : -1;
    if (file < 0) return NULL;

    // Only root may give a file away, and only for root does it matter.
    if (existing && fchown(file, existing->st_uid, existing->st_gid) != 0) errno = 0;
    if (existing) fchmod(file, existing->st_mode & PERMISSION_BITS);
    FILE *stream = fdopen(file, "wb");
    if (!stream) close(file);
    return stream;
}

OsError os_output_open(OsOutput *output, const char *path)
{
    *output = (OsOutput){0};
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    output->stream = exists && !S_ISREG(status.st_mode)
                         ? fopen(path, "wb")
                         : open_temporary(output, path, exists ? &status : NULL);
    if (output->stream) return NULL;

    const OsError error = os_last_error();
    os_output_discard(output);
    return error;
}

OsError os_output_commit(OsOutput *output)
{
    bool is_written = fflush(output->stream) == 0 && !ferror(output->stream);
    if (is_written && output->temporary) {
        is_written =
            fsync(fileno(output->stream)) == 0 && rename(output->temporary, output->path) == 0;
    }
    const OsError error = is_written ? NULL : os_last_error();
    if (is_written) forget_temporary(output);
    os_output_discard(output);
    return error;
}

void os_output_discard(OsOutput *output)
{
    if (output->stream) fclose(output->stream);
    if (output->temporary) unlink(output->temporary);
    forget_temporary(output);
    free(output->path);
    *output = (OsOutput){0};
}

OsError os_replace_file(const char *path, Str bytes)
{
    OsOutput output;
    const OsError error = os_output_open(&output, path);
    if (error) return error;
    fwrite(bytes.start, 1, bytes.length, output.stream);
    return os_output_commit(&output);
}

OsError os_make_folder(const char *path)
{
    return os_status(path).kind == OS_FOLDER || mkdir(path, 0777) == 0 ? NULL : os_last_error();
}
