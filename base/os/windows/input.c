// Standard input as it arrives, on Windows. A pipe cannot be waited for, so a thread reads it.
#include "base/os/command.h"
#include "base/os/windows/win32.h"

// The thread owns the chunk from `is_taken` until `is_read`.
static struct {
    HANDLE thread, is_read, is_taken;
    char bytes[64 << 10];
    DWORD count;
    OsError error;
} chunk;

static DWORD WINAPI read_chunks(void *unused)
{
    (void)unused;
    do {
        const bool is_read = ReadFile(GetStdHandle(STD_INPUT_HANDLE), chunk.bytes,
                                      sizeof chunk.bytes, &chunk.count, NULL);
        if (!is_read && GetLastError() != ERROR_BROKEN_PIPE && GetLastError() != ERROR_HANDLE_EOF)
            chunk.error = win32_error();
        const bool has_ended = chunk.count == 0;
        SetEvent(chunk.is_read);
        if (has_ended) return 0;
    } while (WaitForSingleObject(chunk.is_taken, INFINITE) == WAIT_OBJECT_0);
    return 0;
}

// True too if the thread cannot be started, with the error in the chunk.
static bool await_chunk(DWORD milliseconds)
{
    if (!chunk.is_read) {
        chunk.is_read = CreateEventW(NULL, TRUE, FALSE, NULL);
        chunk.is_taken = CreateEventW(NULL, FALSE, FALSE, NULL);
        if (chunk.is_read && chunk.is_taken)
            chunk.thread = CreateThread(NULL, 0, read_chunks, NULL, 0, NULL);
        if (!chunk.thread) chunk.error = win32_error();
    }
    return !chunk.thread || WaitForSingleObject(chunk.is_read, milliseconds) == WAIT_OBJECT_0;
}

bool os_await_input(double seconds)
{
    const double milliseconds = seconds * 1000;
    return await_chunk(milliseconds < INFINITE ? (DWORD)milliseconds : INFINITE);
}

OsError os_take_input(Buffer *bytes)
{
    await_chunk(INFINITE);
    if (chunk.count == 0) return chunk.error;
    buffer_append(bytes, (Str){chunk.bytes, chunk.count});
    ResetEvent(chunk.is_read);
    SetEvent(chunk.is_taken);
    return NULL;
}
