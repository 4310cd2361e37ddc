// Replacing files whole, on POSIX: write a temporary beside the file, then rename it.
#include "base/os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/os/posix/temporary.h"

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

bool os_leads_to_stream(const char *path, FILE *stream)
{
    struct stat named;
    struct stat opened;
    return stat(path, &named) == 0 && fstat(fileno(stream), &opened) == 0 &&
           named.st_dev == opened.st_dev && named.st_ino == opened.st_ino;
}

// Opening it again by its name would empty a file that the shell is appending to.
static FILE *share_stream(FILE *standard)
{
    fflush(standard);
    const int file = dup(fileno(standard));
    FILE *stream = file >= 0 ? fdopen(file, "wb") : NULL;
    if (!stream && file >= 0) close(file);
    return stream;
}

static FILE *open_stream(OsOutput *output, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) return open_temporary(output, path, NULL);
    if (os_leads_to_stream(path, stdout)) return share_stream(stdout);
    if (os_leads_to_stream(path, stderr)) return share_stream(stderr);
    return S_ISREG(status.st_mode) ? open_temporary(output, path, &status) : fopen(path, "wb");
}

OsError os_output_open(OsOutput *output, const char *path)
{
    *output = (OsOutput){0};
    output->stream = open_stream(output, path);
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

static bool write_at(int file, Str bytes, size_t offset)
{
    while (offset < bytes.length) {
        const ssize_t written =
            pwrite(file, bytes.start + offset, bytes.length - offset, (off_t)offset);
        if (written <= 0) return false;
        offset += (size_t)written;
    }
    return true;
}

// The part that makes the file longer goes first, so that a full disk stops this while the old
// content is still whole. After a later failure, the copy is kept.
static OsError overwrite(int file, off_t old_size, Str bytes, OsOutput *copy)
{
    if (!write_at(file, bytes, (size_t)old_size)) {
        const OsError error = os_last_error();
        if (ftruncate(file, old_size) == 0) return error;
    } else if (write_at(file, bytes, 0) && ftruncate(file, (off_t)bytes.length) == 0 &&
               fsync(file) == 0) {
        return NULL;
    }
    forget_temporary(copy);
    return OS_PARTLY_WRITTEN;
}

static OsError edit_in_place(const char *path, const struct stat *status, Str bytes)
{
    OsOutput copy = {0};
    copy.stream = open_temporary(&copy, path, status);
    const bool has_copy = copy.stream &&
                          fwrite(bytes.start, 1, bytes.length, copy.stream) == bytes.length &&
                          fflush(copy.stream) == 0 && fsync(fileno(copy.stream)) == 0;
    const int file = has_copy ? open(path, O_WRONLY | O_CLOEXEC) : -1;
    OsError error = file < 0 ? os_last_error() : NULL;
    if (file >= 0) {
        // An interrupt would remove the copy, so it has to wait.
        sigset_t all;
        sigset_t before;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &before);
        error = overwrite(file, status->st_size, bytes, &copy);
        pthread_sigmask(SIG_SETMASK, &before, NULL);
        close(file);
    }
    os_output_discard(&copy);
    return error;
}

OsError os_edit_file(const char *path, Str bytes)
{
    struct stat status;
    const bool has_links =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink > 1;
    return has_links ? edit_in_place(path, &status, bytes) : os_replace_file(path, bytes);
}

OsError os_make_folder(const char *path)
{
    return os_status(path).kind == OS_FOLDER || mkdir(path, 0777) == 0 ? NULL : os_last_error();
}
