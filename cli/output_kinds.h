// The kinds of file that commands write, and how each is told from a user's own file.
#ifndef CLI_OUTPUT_KINDS_H
#define CLI_OUTPUT_KINDS_H

#include "base/buffer.h"

typedef enum {
    OUTPUT_BUNDLE,
    OUTPUT_AAS,
    OUTPUT_CONFIG_TEXT, // preprocessed text too
    OUTPUT_BRUSHES,
    OUTPUT_CONFIG_BINARY,
    OUTPUT_CONFIG_JSON,
    OUTPUT_SVG,
    OUTPUT_PNG,
    OUTPUT_REPORT,
    OUTPUT_EVENTS,
    OUTPUT_BASELINE,
    OUTPUT_POINT_FILE,
} OutputKind;

// Such as "a bundle".
const char *output_kind_name(OutputKind kind);

// Judges by content alone. Of a format that people also write by hand or with other tools, only
// what muster wrote counts.
bool is_output_of_kind(Memory *memory, Str bytes, OutputKind kind);

// Ends a config's text with a comment that holds its checksum. Nothing else tells converted text
// from a source, or from converted text that someone has worked on since.
void stamp_config_text(Buffer *text);

// The same for a .map of proposed brushes.
void stamp_brushes(Buffer *text);

#endif
