#include "project/unit.h"

#include "project/files/sniffing.h"
#include "validate/rules.h"

bool unit_is_whole(const Unit *unit)
{
    const CfgFile *file = unit_config(unit);
    return file && !file->is_malformed && !file->first_gap;
}

bool has_errors_from(const Diagnostics *diagnostics, size_t first)
{
    for (size_t i = first; i < diagnostics->found.count; i++) {
        if (rule_info(diagnostics->found.items[i]->rule)->severity == SEVERITY_ERROR) return true;
    }
    return false;
}

bool unit_has_errors(const Unit *unit)
{
    return has_errors_from(&unit->diagnostics, 0);
}

const Source *track_stand_in(Diagnostics *diagnostics, const char *path, const char *member)
{
    const char *marker = arena_string(diagnostics->arena, STR(""));
    Source *source = marker ? source_new_binary(diagnostics->arena, path, str_from(marker)) : NULL;
    if (!source) return NULL;
    source->member = member;
    diagnostics_track_source(diagnostics, source);
    return source;
}

Str unit_whole_file(Unit *unit, const char *path, const char *member)
{
    const Source *source = track_stand_in(&unit->diagnostics, path, member);
    return source ? source->text : STR("");
}

void unit_report_pointer(Unit *unit, Str place, const char *fault, bool is_named)
{
    Diagnostic *diag = diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED, place,
                                   "this file cannot be read: %s", fault);
    if (diag) diag->is_doubtful = !is_named;
}

const Source *unit_read_source(Unit *unit)
{
    Files *files = unit->includes.mounts->files;
    os_lock(files->lock);
    const File *file = files_read(files, unit->path);
    os_unlock(files->lock);
    if (!file) return NULL;

    const Source *source = unit->includes.entry = unit->source = file->source;
    const char *pointer = source ? lfs_pointer_fault(source->bytes) : NULL;
    if (source && !pointer) return source;
    if (pointer) {
        unit_report_pointer(unit, unit_whole_file(unit, source->path, source->member), pointer,
                            unit->is_named);
    } else if (file->entry) {
        diag_report(&unit->diagnostics, RULE_INPUT_DAMAGED,
                    unit_whole_file(unit, file->archive, file->entry->name.start),
                    "this member cannot be unpacked: %s", file->error);
    } else {
        unit->failure = file->error;
    }
    unit->is_broken = !unit->failure;
    return NULL;
}
