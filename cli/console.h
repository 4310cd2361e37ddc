// Writing to the terminal. Users' text goes through here, so that it cannot act as control codes.
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include <stdio.h>

#include "base/suggest.h"
#include "output/diagnostics/formats.h"
#include "output/json.h"

// The command's one allocator. Its flag is checked before the command exits.
Memory *console_memory(void);

// Writes what output/ has made, as it is, and frees the buffer.
void print_buffer(FILE *stream, Buffer *text);

// Frees the value, and ends the line.
void json_print_line(FILE *stream, cJSON *value);

// Line breaks in the result are escaped too, so this always gives one line, and ends it.
PRINTF_LIKE(2) void print_line(FILE *stream, const char *format, ...);

// A line on standard error, after "muster: ".
PRINTF_LIKE(1) void complain(const char *format, ...);

// In colour if the stream is a terminal that wants it.
void print_diagnostics(FILE *stream, const Diagnostics *diagnostics, DiagnosticsOptions options);

#endif
