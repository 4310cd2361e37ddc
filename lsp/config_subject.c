#include "lsp/config_subject.h"

#include "compile/configs/members.h"
#include "parser/preprocessor/condition.h"

// Directives and macros

static const OutlinePart *directive_at(const Cursor *cursor)
{
    const Outline *outline = files_outline(&cursor->project->files, cursor->source->location);
    for (size_t i = 0; outline && i < outline->part_count; i++) {
        const OutlinePart *part = &outline->parts[i];
        if (part->directive.length > 0 && part->directive.start <= cursor->at &&
            cursor->at <= str_end(part->text))
            return part;
    }
    return NULL;
}

static const Source *included_by(const Cursor *cursor, const OutlinePart *directive)
{
    const Includer *includer = &cursor->unit->includer;
    const Str path = enclosed_path(directive->text);
    if (path.length == 0) return NULL;
    const Included included = includer->find(includer->context, cursor->source, path);
    return included.status == INCLUDE_FOUND ? included.outline->source : NULL;
}

static bool is_directive(const OutlinePart *part, const char *name)
{
    return str_is(str_trim(str_skip(part->directive, 1)), name);
}

// What a #define made, unless it was skipped.
static const Macro *macro_made_by(const MacroTable *macros, const OutlinePart *definition)
{
    const Str name = macro_name_in(definition->text);
    const Macro *macro = map_get(&macros->latest, name);
    while (macro && macro->name.start != name.start) macro = macro->previous;
    return macro;
}

// What a word in a macro's body means depends on where that is called, so the last definition has
// to do.
static const Macro *macro_in_definition(const MacroTable *macros, const OutlinePart *definition,
                                        Str word)
{
    const Macro *own = macro_made_by(macros, definition);
    if (own && own->name.start == word.start) return own;
    for (size_t i = 0; own && i < own->parameter_count; i++) {
        if (str_equal(own->parameters[i], word)) return NULL;
    }
    const Macro *last = map_get(&macros->latest, word);
    while (last && last->is_undefined) last = last->previous;
    return last;
}

// The last definition before the rest of the file changes it.
static const Macro *macro_in_force(const MacroTable *macros, const Source *source, Str word)
{
    const Str rest = str_between(word.start, str_end(source->text));
    const Macro *in_force = map_get(&macros->latest, word);
    for (const Macro *macro = in_force; macro; macro = macro->previous) {
        if (str_encloses(rest, macro->name)) in_force = macro->previous;
    }
    return in_force && !in_force->is_undefined ? in_force : NULL;
}

// `directive` is the one that the cursor is in, or NULL.
static const Macro *macro_at(const Cursor *cursor, const ConfigSubject *subject,
                             const OutlinePart *directive)
{
    const MacroTable *macros = &subject->origins->macros;
    const Str word = cursor_word(cursor);
    if (word.length == 0) return NULL;
    if (directive) {
        return is_directive(directive, "define") ? macro_in_definition(macros, directive, word)
                                                 : macro_in_force(macros, cursor->source, word);
    }
    const Reading *reading = &subject->reading;
    return reading->is_call ? macro_find(macros, word, reading->setting->epoch) : NULL;
}

// Entries

typedef struct {
    Str output; // that is sought
    ConfigSubject found;
    size_t entry_count; // that it meets; a macro may make several
} EntrySearch;

static bool meets(const EntrySearch *search, Str text)
{
    const Str output = search->output;
    if (output.length == 0) return str_encloses(text, output);
    const uintptr_t start = (uintptr_t)text.start;
    return start < (uintptr_t)str_end(output) && (uintptr_t)output.start < start + text.length;
}

static const CfgValue *scalar_met(const EntrySearch *search, const CfgValue *value)
{
    if (value->kind != CFG_ARRAY) return meets(search, cfg_spelling(value)) ? value : NULL;
    for (size_t i = 0; i < value->length; i++) {
        const CfgValue *scalar = scalar_met(search, &value->items[i]);
        if (scalar) return scalar;
    }
    return NULL;
}

static void try_entry(EntrySearch *search, const Class *holder, const CfgEntry *entry)
{
    const CfgValue *value = cfg_has_value(entry) ? scalar_met(search, &entry->value) : NULL;
    EntryPart part = ON_VALUE;
    if (meets(search, cfg_name(entry))) {
        part = ON_NAME;
    } else if (entry->kind == CFG_CLASS && entry->body->base.length > 0 &&
               meets(search, entry->body->base)) {
        part = ON_BASE;
    } else if (!value) {
        return;
    }
    search->entry_count++;
    search->found = (ConfigSubject){.entry = entry, .part = part, .value = value, .holder = holder};
}

static void search_body(EntrySearch *search, const CfgBody *body, const Class *holder)
{
    for (size_t i = 0; i < body->count; i++) {
        const CfgEntry *entry = &body->entries[i];
        try_entry(search, holder, entry);
        const Member *member =
            entry->kind == CFG_CLASS ? members_get(holder, cfg_name(entry)) : NULL;
        if (member && member->class) search_body(search, entry->body, member->class);
    }
}

// False if the tree does not have the entry as it is written: another addon may have deleted its
// class, or given it another base.
static bool find_entry(ConfigSubject *subject, const CfgFile *file, const ClassTree *tree)
{
    EntrySearch search = {.output = subject->reading.output};
    if (tree) search_body(&search, &file->root, &tree->root);
    if (search.entry_count != 1) return false;

    const ConfigSubject *found = &search.found;
    const Class *class = class_find(found->holder, cfg_name(found->entry)).class;
    if (found->part == ON_BASE) {
        class = class ? class->base : NULL;
        if (!class || !str_equal_nocase(class_name(class), found->entry->body->base)) return false;
    }
    subject->entry = found->entry;
    subject->part = found->part;
    subject->value = found->value;
    subject->tree = tree;
    subject->holder = found->holder;
    subject->class = cfg_has_value(found->entry) ? NULL : class;
    return true;
}

ConfigSubject config_subject_at(const Cursor *cursor)
{
    const Unit *unit = cursor->unit;
    ConfigSubject subject = {.origins = origins_among(&unit->diagnostics)};
    const OutlinePart *directive = directive_at(cursor);
    if (directive && is_directive(directive, "include")) {
        subject.included = unit_config(unit) ? included_by(cursor, directive) : NULL;
        return subject;
    }
    if (!subject.origins || !unit_config(unit)) return subject;

    if (!directive)
        subject.reading = reading_at(subject.origins, cursor->source, cursor_word(cursor).start);
    subject.macro = macro_at(cursor, &subject, directive);
    const ClassTree *merged = cursor->assembly ? cursor->assembly->tree : NULL;
    if (subject.reading.setting && !find_entry(&subject, unit_config(unit), merged))
        find_entry(&subject, unit_config(unit), unit->config.tree);
    return subject;
}

const ConfigExpression *config_subject_expression(const Cursor *cursor,
                                                  const ConfigSubject *subject)
{
    if (!cursor->assembly || !subject->entry || !cfg_has_value(subject->entry)) return NULL;
    const CfgValue *value = subject->value ? subject->value : &subject->entry->value;
    return map_get(&cursor->assembly->expressions.by_value, map_pointer_key(&value));
}
