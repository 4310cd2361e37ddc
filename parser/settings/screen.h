// Prepares text for libconfig, line for line.
#ifndef PARSER_SETTINGS_SCREEN_H
#define PARSER_SETTINGS_SCREEN_H

#include "base/buffer.h"

typedef struct {
    const char *message; // NULL if all is well
    Str place;
} ScreenFault;

// Appends `text`, which a NUL follows, without comments and trailing commas, with backslashes
// escaped and whole numbers in plain decimal. Stops at anything that libconfig would misread, or
// that its versions from 1.5 on read differently.
ScreenFault screen_settings(Str text, Buffer *out);

#endif
