// Bohemia's variant of LZSS.
#ifndef PARSER_ARCHIVE_LZSS_H
#define PARSER_ARCHIVE_LZSS_H

#include "base/str.h"

enum { LZSS_BEST_RATIO = 9 }; // two bytes stand for at most 18

// False unless `packed` is exactly `size` bytes' worth of data and their checksum.
bool lzss_unpack(Str packed, char *out, size_t size);

#endif
