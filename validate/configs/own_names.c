#include "validate/configs/own_names.h"

enum { LONGEST_NAME = 96, MOST_WIDE_SEARCHES = 2000 };

// Offers `typed` with `removed` characters at `at` replaced by `added`.
static bool offer(const NearMiss *search, Str typed, size_t at, size_t removed, Str added)
{
    char name[LONGEST_NAME + 1];
    const Str rest = str_skip(typed, at + removed);
    memcpy(name, typed.start, at);
    memcpy(name + at, added.start, added.length);
    memcpy(name + at + added.length, rest.start, rest.length);
    return search->exists(search->context, (Str){name, at + added.length + rest.length});
}

static bool stands_alone(Str name, size_t at)
{
    return (at == 0 || name.start[at - 1] == '_') &&
           (at + 1 == name.length || name.start[at + 1] == '_');
}

static bool try_order(const NearMiss *search, Str typed, size_t at)
{
    const char c = typed.start[at];
    if (is_digit(c) || stands_alone(typed, at)) return false;
    if (offer(search, typed, at, 0, (Str){&c, 1})) return true;
    if (at + 1 == typed.length || is_digit(typed.start[at + 1])) return false;
    const char swapped[] = {typed.start[at + 1], c};
    return to_lower(swapped[0]) == to_lower(c) ? offer(search, typed, at, 1, STR(""))
                                               : offer(search, typed, at, 2, (Str){swapped, 2});
}

static bool try_letters(const NearMiss *search, Str typed, size_t at)
{
    const bool may_change =
        at < typed.length && !is_digit(typed.start[at]) && !stands_alone(typed, at);
    if (may_change && offer(search, typed, at, 1, STR(""))) return true;
    for (const char *c = "abcdefghijklmnopqrstuvwxyz_"; *c; c++) {
        if (offer(search, typed, at, 0, (Str){c, 1})) return true;
        if (may_change && *c != to_lower(typed.start[at]) &&
            offer(search, typed, at, 1, (Str){c, 1}))
            return true;
    }
    return false;
}

bool near_miss_find(NearMiss *search, Str typed, size_t kept, SlipKind kind)
{
    if (typed.length == 0 || typed.length > LONGEST_NAME) return false;
    for (size_t at = kept; at < typed.length; at++) {
        if (try_order(search, typed, at)) return true;
    }
    if (kind == SLIP_OF_ORDER || search->wide_searches++ >= MOST_WIDE_SEARCHES) return false;
    for (size_t at = kept; at <= typed.length; at++) {
        if (try_letters(search, typed, at)) return true;
    }
    return false;
}

// Tags

size_t tag_length(Str name)
{
    const char *mark = str_find(name, STR("_"));
    return mark ? (size_t)(mark - name.start) + 1 : 0;
}

static Str tag_of(Str name)
{
    return str_cut(&name, '_');
}

bool is_stock_addon(Str name)
{
    const Str tag = tag_of(name);
    return str_is(tag, "A3") || str_is(tag, "DZ") || str_is(tag, "CA");
}

Map own_tags(const Addons *addons)
{
    Map tags = {.memory = addons->arena->memory, .ignores_case = true};
    for (size_t i = 0; i < addons->all.count; i++) {
        Addon *addon = addons->all.items[i];
        for (size_t j = 0; !addon->is_base && addon->patches && j < addon->patches->count; j++) {
            const Str name = cfg_name(&addon->patches->entries[j]);
            if (tag_of(name).length > 1 && !is_stock_addon(name))
                map_put(&tags, tag_of(name), addon);
        }
    }
    for (size_t i = 0; i < addons->all.count; i++) {
        const Addon *addon = addons->all.items[i];
        for (size_t j = 0; !addon->is_base && j < addon->requirement_count; j++) {
            const Requirement *required = &addon->requirements[j];
            if (!required->addon && !required->is_misspelt &&
                map_get(&tags, tag_of(required->name)))
                map_put(&tags, tag_of(required->name), NULL);
        }
    }
    return tags;
}

bool has_tag(const Map *tags, Str name, size_t *length)
{
    const Str first = tag_of(name);
    for (size_t end = 2; end <= first.length && end <= LONGEST_NAME; end++) {
        const bool ends_word = end == first.length || to_lower(name.start[end]) != name.start[end];
        *length = end;
        if (ends_word && map_get(tags, (Str){name.start, end})) return true;
    }
    *length = 0;
    size_t last = name.length;
    while (last > 0 && name.start[last - 1] != '_') last--;
    return last > 0 && last < name.length && map_get(tags, str_skip(name, last));
}
