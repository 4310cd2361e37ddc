// The constants of the .mcb format, which docs/bundle-format.md lays out.
#ifndef RUNTIME_BUNDLE_FORMAT_H
#define RUNTIME_BUNDLE_FORMAT_H

#include "base/str.h"

// As in PNG, the odd bytes show a transfer that changed line ends or dropped the eighth bit.
#define BUNDLE_MAGIC STR("\x89MCB\r\n\x1a\n")

#define SECTION_UNITS "UNIT"
#define SECTION_EXPRESSIONS "EXPR"
#define SECTION_AMBIENT "AMBI"

enum {
    BUNDLE_VERSION = 1,
    BUNDLE_CHECKSUM_OFFSET = 12, // it covers everything after itself
    SECTION_TAG_BYTES = 4,
    SECTION_REQUIRED = 1, // the only flag
};

#endif
