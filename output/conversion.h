// A class config in another form.
#ifndef OUTPUT_CONVERSION_H
#define OUTPUT_CONVERSION_H

#include "parser/config/read.h"

typedef enum { FORM_TEXT, FORM_BINARY, FORM_JSON, FORM_PREPROCESSED } ConfigForm;

// By ConfigForm, and then NULL.
extern const char *const config_form_names[];

typedef struct {
    ConfigForm form;
    const CfgFile *file;
    const Source *source;     // that the file was read from
    const Includer *includer; // that it was read with
    const bool *unwanted;     // see Diagnostics
} Conversion;

void conversion_append(Buffer *out, const Conversion *conversion);

// Reads `written` back. Returns NULL if that gives the same config, and otherwise the reason.
const char *conversion_verify(Arena *arena, const Conversion *conversion, Buffer *written);

#endif
