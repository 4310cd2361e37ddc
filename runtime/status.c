#include <muster/runtime.h>

uint32_t muster_version(void)
{
    return MUSTER_VERSION_NUMBER;
}

const char *muster_status_text(muster_status status)
{
    switch (status) {
    case MUSTER_OK: return "no error";
    case MUSTER_OUT_OF_MEMORY: return "memory ran out";
    case MUSTER_INVALID_ARGUMENT: return "an argument is not valid";
    case MUSTER_NOT_FOUND: return "not found";
    case MUSTER_DAMAGED_BUNDLE: return "the bundle is damaged";
    case MUSTER_NEWER_BUNDLE: return "the bundle needs a newer version of muster";
    case MUSTER_LIMIT_REACHED: return "a limit was reached";
    case MUSTER_UNREADABLE_INPUT: return "an input cannot be read";
    case MUSTER_INPUT_HAS_ERRORS: return "the input has errors";
    case MUSTER_DAMAGED_SNAPSHOT: return "the snapshot is damaged";
    case MUSTER_NEWER_SNAPSHOT: return "the snapshot needs a newer version of muster";
    case MUSTER_FOREIGN_SNAPSHOT: return "the snapshot belongs to something else";
    }
    return "unknown status";
}
