// The constants of the .mcb format, which docs/bundle-format.md lays out.
#ifndef RUNTIME_BUNDLE_FORMAT_H
#define RUNTIME_BUNDLE_FORMAT_H

#include "base/str.h"

// As in PNG, the odd bytes show a transfer that changed line ends or dropped the eighth bit.
#define BUNDLE_MAGIC STR("\x89MCB\r\n\x1a\n")

#define SECTION_UNITS "UNIT"
#define SECTION_EXPRESSIONS "EXPR"
#define SECTION_AMBIENT "AMBI"
#define SECTION_SPAWNER "SPWN"
#define SECTION_FORMATIONS "FORM"
#define SECTION_PATROLS "PTRL"
#define SECTION_PASSIVE "PASV"
#define SECTION_SOLDIERS "SLDR"
#define SECTION_WORLD "WRLD"
#define SECTION_MAP "NMAP"
#define SECTION_LANDMARKS "LMRK"
#define SECTION_TERRAIN "TERR"

enum {
    BUNDLE_VERSION = 1,
    BUNDLE_CHECKSUM_OFFSET = 12, // it covers everything after itself
    SECTION_TAG_BYTES = 4,
    SECTION_REQUIRED = 1, // the only flag
};

// A landmark's height is stored as a byte: this plus its change from the link before. The byte 0
// says that the whole height follows.
enum { HEIGHT_UNCHANGED = 128 };

// A link stores only the muster_travel from this bit on, which is that for teams. Its kind and its
// destination give the rest.
enum { LINK_TEAMS_SHIFT = 21 };

// The flags of a patrol.
enum {
    PATROL_IS_REFUSED = 1,
    PATROL_PERSISTS = 2,
    PATROL_STARTS_ANYWHERE = 4,
    PATROL_IS_TRIGGERED_BY_AI = 8,
    PATROL_SPAWNS_IN_CONTAMINATION = 16,
    PATROL_ALL_FLAGS = 31,
};

#endif
