// Threads and locks, on POSIX.
#include "base/os/os.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { MOST_THREADS = 64, STACK_BYTES = 8 << 20 }; // the deepest nesting needs well under this

struct OsLock {
    pthread_mutex_t mutex;
};

typedef struct {
    atomic_size_t next;
    size_t count;
    void (*work)(void *context, size_t index);
    void *context;
} Queue;

static void *work_through(void *argument)
{
    Queue *queue = argument;
    for (size_t index = queue->next++; index < queue->count; index = queue->next++)
        queue->work(queue->context, index);
    return NULL;
}

void os_run_parallel(size_t count, size_t most_threads, void (*work)(void *context, size_t index),
                     void *context)
{
    const long cores = most_threads > 0 || count < 2 ? 1 : sysconf(_SC_NPROCESSORS_ONLN);
    const size_t wanted = most_threads > 0 ? most_threads : (size_t)(cores > 0 ? cores : 1);
    Queue queue = {0, count, work, context};
    pthread_t helpers[MOST_THREADS];
    pthread_attr_t attributes;
    size_t started = 0;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started + 1 < wanted && started + 1 < count && started < MOST_THREADS &&
               pthread_create(&helpers[started], &attributes, work_through, &queue) == 0) {
            started++;
        }
        pthread_attr_destroy(&attributes);
    }
    work_through(&queue);
    while (started > 0) pthread_join(helpers[--started], NULL);
}

OsLock *os_lock_new(Arena *arena)
{
    OsLock *lock = ARENA_NEW(arena, OsLock);
    return lock && pthread_mutex_init(&lock->mutex, NULL) == 0 ? lock : NULL;
}

void os_lock(OsLock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void os_unlock(OsLock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}
