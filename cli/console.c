#include "cli/console.h"

#include "base/os/os.h"
#include "output/prose.h"

Memory *console_memory(void)
{
    static Memory memory;
    return &memory;
}

void print_buffer(FILE *stream, Buffer *text)
{
    // On Windows standard error has a buffer too, and the two must stay in order on one terminal.
    if (stream == stderr) fflush(stdout);
    fwrite(buffer_text(text).start, 1, text->count, stream);
    if (stream == stderr) fflush(stderr);
    buffer_free(text);
}

void json_print_line(FILE *stream, cJSON *value)
{
    Buffer text = {.memory = console_memory()};
    json_append_line(&text, value);
    print_buffer(stream, &text);
}

VPRINTF_LIKE(2) static void print_formatted_line(FILE *stream, const char *format, va_list values)
{
    Buffer line = {.memory = console_memory()};
    prose_vline(&line, format, values);
    print_buffer(stream, &line);
}

void print_line(FILE *stream, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_formatted_line(stream, format, values);
    va_end(values);
}

void complain(const char *format, ...)
{
    fflush(stdout);
    fputs("muster: ", stderr);
    va_list values;
    va_start(values, format);
    print_formatted_line(stderr, format, values);
    va_end(values);
}

static bool wants_colour(FILE *stream)
{
    const char *terminal = os_environment("TERM");
    return os_is_terminal(stream) && !os_environment("NO_COLOR") &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static void write_to_stream(void *stream, Str text)
{
    fwrite(text.start, 1, text.length, stream);
}

void print_diagnostics(FILE *stream, const Diagnostics *diagnostics, DiagnosticsOptions options)
{
    options.has_colour = wants_colour(stream);
    options.drain = write_to_stream;
    options.drain_context = stream;
    Buffer text = {.memory = console_memory()};
    diagnostics_append(&text, diagnostics, &options);
    print_buffer(stream, &text);
}
