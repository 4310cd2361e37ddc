#include "output/conversion.h"

#include "output/config_json.h"
#include "parser/config/binary.h"
#include "parser/config/json_form.h"
#include "parser/config/write.h"

const char *const config_form_names[] = {[FORM_TEXT] = "text",
                                         [FORM_BINARY] = "bin",
                                         [FORM_JSON] = "json",
                                         [FORM_PREPROCESSED] = "preprocessed",
                                         [FORM_PREPROCESSED + 1] = NULL};

void conversion_append(Buffer *out, const Conversion *conversion)
{
    const ConfigForm form = conversion->form;
    if (form == FORM_BINARY) {
        cfg_write_binary(out, conversion->file);
    } else if (form == FORM_JSON) {
        json_append_indented(out, json_from_file(out->memory, conversion->file));
    } else if (form == FORM_PREPROCESSED &&
               conversion->file->text.start != conversion->source->text.start) {
        buffer_append(out, conversion->file->text);
    } else {
        cfg_write_text(out, conversion->file);
    }
}

// NULL if it does not read back without an error.
static const CfgFile *read_back(Arena *arena, const Conversion *conversion, Buffer *written)
{
    const ConfigForm form = conversion->form;
    const Str bytes = {buffer_terminated(written), written->count};
    if (written->memory->exhausted) return NULL;
    const Source *source =
        (form == FORM_BINARY ? source_new_binary : source_new)(arena, "<output>", bytes);
    if (!source || arena->memory->exhausted) return NULL;

    Diagnostics diagnostics = {.arena = arena, .unwanted = conversion->unwanted};
    const CfgFile *file = NULL;
    if (form == FORM_BINARY || form == FORM_JSON) {
        file = (form == FORM_BINARY ? cfg_read_binary : cfg_read_json)(arena, source, &diagnostics);
    } else {
        const Outline *outline = outline_new(arena, source);
        if (outline)
            file = cfg_read_text(arena, outline,
                                 &(PreprocessorOptions){.includer = conversion->includer},
                                 &diagnostics);
    }
    diagnostics_free(&diagnostics);
    return file && !file->is_malformed && !file->root.is_damaged ? file : NULL;
}

static bool same_constants(const CfgFile *a, const CfgFile *b)
{
    bool is_same = a->constant_count == b->constant_count;
    for (size_t i = 0; is_same && i < a->constant_count; i++) {
        is_same = str_equal(a->constants[i].name, b->constants[i].name) &&
                  a->constants[i].value == b->constants[i].value;
    }
    return is_same;
}

const char *conversion_verify(Arena *arena, const Conversion *conversion, Buffer *written)
{
    const CfgFile *original = conversion->file;
    Arena scratch = {.memory = arena->memory};
    const CfgFile *copy = read_back(&scratch, conversion, written);
    const CfgEntry *different = copy ? cfg_first_difference(&original->root, &copy->root) : NULL;
    const bool is_same = copy && !different && same_constants(original, copy);
    const char *form = config_form_names[conversion->form];
    const char *reason = NULL;
    if (different && conversion->form == FORM_JSON && cfg_has_value(different) &&
        !cfg_value_is_utf8(&different->value)) {
        reason =
            arena_format(arena, "'%.*s' is not UTF-8, which JSON needs; save the config as UTF-8",
                         STR_ARG(cfg_name(different)));
    } else if (different) {
        reason = arena_format(arena, "'%.*s' would not read back the same from %s",
                              STR_ARG(cfg_name(different)), form);
    } else if (!is_same) {
        reason = arena_format(arena, "the config has names or values that %s cannot hold", form);
    }
    arena_free(&scratch);
    return is_same || reason ? reason : "memory ran out";
}
