#include "lsp/cursor.h"

static const Unit *unit_at(const Project *project, const char *path)
{
    for (size_t i = 0; i < project->units.count; i++) {
        const Unit *unit = project->units.items[i];
        if (!unit->is_base && strcmp(unit->path, path) == 0) return unit;
    }
    return NULL;
}

static const Assembly *assembly_with(const Project *project, const Unit *unit)
{
    for (size_t i = 0; i < project->assemblies.count; i++) {
        const Assembly *assembly = project->assemblies.items[i];
        for (size_t j = 0; j < assembly->units.count; j++) {
            if (assembly->units.items[j] == unit) return assembly;
        }
    }
    return NULL;
}

bool cursor_start(Cursor *cursor, const Request *request, bool is_wide)
{
    Document *document = request->document;
    if (document->type != UNIT_CONFIG && document->type != UNIT_JSON) return false;
    Project *project = workspace_project(request->workspace, document, is_wide);
    const Unit *unit = project ? unit_at(project, document->check->operand) : NULL;
    if (!unit) return is_wide && cursor_start(cursor, request, false);
    const File *file = map_get(&project->files.files, str_from(document->path));
    if (!file || !file->source || file->source->encoding == ENCODING_BINARY) return false;

    *cursor = (Cursor){
        .arena = request->arena,
        .project = project,
        .unit = unit,
        .assembly = assembly_with(project, unit),
        .source = file->source,
        .at = source_place(file->source, document, request->offset),
        .locator = locator_new(request->arena, &request->workspace->documents),
    };
    return true;
}

void cursor_free(Cursor *cursor)
{
    locator_free(&cursor->locator);
}

Str cursor_word(const Cursor *cursor)
{
    const Str text = cursor->source->text;
    const char *start = cursor->at;
    while (start > text.start && is_word_part(start[-1])) start--;
    return str_leading_word(str_between(start, str_end(text)));
}

Span cursor_span_of(const Cursor *cursor, Str place)
{
    Diagnostics texts =
        cursor->assembly ? cursor->assembly->diagnostics : cursor->unit->diagnostics;
    texts.stand_in = (Str){0};
    return diagnostics_locate(&texts, place);
}

Location cursor_location_of(Cursor *cursor, Str place)
{
    return locator_find(&cursor->locator, cursor_span_of(cursor, place));
}
