// The terminal, environment, clock and locale, on POSIX.
#include "base/os/os.h"

#include <locale.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

bool os_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) != 0;
}

const char *os_environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

double os_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void os_keeping_locale(void (*function)(void *context), void *context)
{
    const locale_t locale = uselocale((locale_t)0);
    function(context);
    uselocale(locale);
}
