#include "base/str.h"

enum { LONGEST_SHOWN = 120 };

#define TWO(first) [first] = true, [(first) + 1] = true
#define EIGHT(first) TWO(first), TWO((first) + 2), TWO((first) + 4), TWO((first) + 6)
#define ALPHABET(first) EIGHT(first), EIGHT((first) + 8), EIGHT((first) + 16), TWO((first) + 24)

const bool word_characters[256] = {EIGHT('0'), TWO('8'), ALPHABET('A'),
                                   ALPHABET('a'), ['_'] = true};

int str_compare_nocase(Str a, Str b)
{
    const size_t shared = a.length < b.length ? a.length : b.length;
    for (size_t i = 0; i < shared; i++) {
        const int order = (unsigned char)to_lower(a.start[i]) - (unsigned char)to_lower(b.start[i]);
        if (order != 0) return order;
    }
    return (a.length > b.length) - (a.length < b.length);
}

bool str_starts_with(Str text, Str prefix)
{
    return text.length >= prefix.length && str_equal((Str){text.start, prefix.length}, prefix);
}

bool str_starts_with_nocase(Str text, Str prefix)
{
    return text.length >= prefix.length &&
           str_equal_nocase((Str){text.start, prefix.length}, prefix);
}

bool str_ends_with_nocase(Str text, Str suffix)
{
    return text.length >= suffix.length &&
           str_equal_nocase(str_skip(text, text.length - suffix.length), suffix);
}

const char *str_find(Str text, Str part)
{
    while (text.length >= part.length) {
        const char *at = memchr(text.start, part.start[0], text.length - part.length + 1);
        if (!at || memcmp(at, part.start, part.length) == 0) return at;
        text = str_between(at + 1, str_end(text));
    }
    return NULL;
}

bool str_encloses(Str text, Str part)
{
    return text.start && (uintptr_t)part.start - (uintptr_t)text.start <= text.length;
}

Str str_trim(Str text)
{
    while (text.length > 0 && is_space(text.start[0])) text = str_skip(text, 1);
    while (text.length > 0 && is_space(text.start[text.length - 1])) text.length--;
    return text;
}

Str str_leading_word(Str text)
{
    size_t length = 0;
    while (length < text.length && is_word_part(text.start[length])) length++;
    return (Str){text.start, length};
}

Str str_cut(Str *rest, char separator)
{
    if (rest->length == 0) return *rest;
    const char *found = memchr(rest->start, separator, rest->length);
    const Str taken = found ? str_between(rest->start, found) : *rest;
    *rest = str_skip(*rest, taken.length + (found != NULL));
    return taken;
}

// Setting bit 5 of every byte folds the letters. It also merges some punctuation, which costs a
// rare collision and saves a branch per byte.
static uint64_t absorb(uint64_t hash, uint64_t bytes)
{
    hash = (hash ^ (bytes | 0x2020202020202020U)) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

uint32_t str_hash(Str text)
{
    uint64_t hash = text.length;
    uint64_t bytes = 0;
    if (text.length < sizeof bytes) {
        for (size_t i = 0; i < text.length; i++) bytes = bytes << 8 | (unsigned char)text.start[i];
    } else {
        for (size_t i = 0; i + sizeof bytes < text.length; i += sizeof bytes) {
            memcpy(&bytes, text.start + i, sizeof bytes);
            hash = absorb(hash, bytes);
        }
        memcpy(&bytes, str_end(text) - sizeof bytes, sizeof bytes);
    }
    return (uint32_t)absorb(absorb(hash, bytes), 0);
}

int str_shown_length(Str text)
{
    if (text.length <= LONGEST_SHOWN) return (int)text.length;
    int length = LONGEST_SHOWN;
    while (length > 0 && (text.start[length] & 0xC0) == 0x80) length--; // not inside a character
    return length;
}
