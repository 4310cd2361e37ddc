// Threads and locks, on Windows.
#include <stdatomic.h>

#include "base/os/windows/win32.h"

enum { MOST_THREADS = 64, STACK_BYTES = 8 << 20 }; // the deepest nesting needs well under this

struct OsLock {
    SRWLOCK lock;
};

typedef struct {
    atomic_size_t next;
    size_t count;
    void (*work)(void *context, size_t index);
    void *context;
} Queue;

static DWORD WINAPI work_through(void *argument)
{
    Queue *queue = argument;
    for (size_t index = queue->next++; index < queue->count; index = queue->next++)
        queue->work(queue->context, index);
    return 0;
}

void os_run_parallel(size_t count, size_t most_threads, void (*work)(void *context, size_t index),
                     void *context)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    const size_t wanted = most_threads > 0 ? most_threads : system.dwNumberOfProcessors;
    Queue queue = {.count = count, .work = work, .context = context};
    HANDLE helpers[MOST_THREADS];
    size_t started = 0;
    for (; started + 1 < wanted && started + 1 < count && started < MOST_THREADS; started++) {
        helpers[started] = CreateThread(NULL, STACK_BYTES, work_through, &queue,
                                        STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
        if (!helpers[started]) break;
    }
    work_through(&queue);
    while (started > 0) {
        WaitForSingleObject(helpers[--started], INFINITE);
        CloseHandle(helpers[started]);
    }
}

OsLock *os_lock_new(Arena *arena)
{
    OsLock *lock = ARENA_NEW(arena, OsLock);
    if (lock) InitializeSRWLock(&lock->lock);
    return lock;
}

void os_lock(OsLock *lock)
{
    AcquireSRWLockExclusive(&lock->lock);
}

void os_unlock(OsLock *lock)
{
    ReleaseSRWLockExclusive(&lock->lock);
}
