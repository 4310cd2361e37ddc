#include "project/findings/side_files.h"

#include "base/path.h"
#include "base/unicode.h"
#include "parser/text.h"

// Whether it is a side file that is not plain UTF-8, and is not checked as a unit too.
static bool is_suspect(const Project *project, const Source *source)
{
    const Str name = path_name(str_from(source->location));
    if (!is_prefix_file_name(name) && !str_is(name, "serverDZ.cfg")) return false;
    if (!source->fault && !unicode_first_invalid(source->text)) return false;
    for (size_t i = 0; i < project->units.count; i++) {
        if (project->units.items[i]->source == source) return false;
    }
    return true;
}

// Maps each real path to a Source. A file that was read under several paths keeps its shortest.
static Map find_suspects(Project *project)
{
    Map found = {.memory = &project->memory};
    const Map *files = &project->files.files;
    for (size_t i = 0; i < files->capacity; i++) {
        const File *file = files->slots[i].key ? files->slots[i].value : NULL;
        const Source *source = file ? file->source : NULL;
        if (!source || !is_suspect(project, source)) continue;
        const char *real = os_real_path(&project->arena, source->location);
        const Str key = str_from(real ? real : source->location);
        const Source *twin = map_get(&found, key);
        if (!twin || strlen(source->path) < strlen(twin->path))
            map_put(&found, key, (void *)source);
    }
    return found;
}

void check_side_files(Project *project)
{
    if (project->settings.count == 0) return;
    Diagnostics findings = {.arena = &project->arena};
    Map sources = find_suspects(project);
    for (size_t i = 0; i < sources.capacity; i++) {
        if (!sources.slots[i].key) continue;
        const Source *source = sources.slots[i].value;
        diagnostics_track_source(&findings, source);
        if (source->fault) {
            text_report_unreadable(&findings, RULE_INPUT_NOT_TEXT, source);
        } else {
            text_check_utf8(&findings, RULE_INPUT_NOT_UTF8, source->text, SKIP_C_COMMENTS);
        }
    }
    settings_apply_levels(project->settings.items[0], &findings);
    diagnostics_take_findings(&project->diagnostics, &findings);
    diagnostics_free(&findings);
    map_free(&sources);
}
