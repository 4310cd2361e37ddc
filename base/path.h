// Paths as text. Results use '/', which every system accepts; arguments may also use '\'.
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

static inline bool path_is_separator(char c)
{
    return c == '/' || c == '\\';
}

// Starts with a separator or a drive letter.
bool path_is_absolute(Str path);

// The part that nothing is above, with its last separator: "/", "C:/" or "//server/share/". Empty
// for a relative path.
Str path_root(Str path);

// Rewrites a path as Windows spells it: '\' becomes '/', and the prefix for long paths goes.
void path_from_windows(char *path);

// Without separators at its end, unless they are part of its root.
Str path_trimmed(Str path);

// The last component. Empty for a root.
Str path_name(Str path);

// Whether it ends in any of a list such as ".cpp .hpp", in any letter case.
bool path_has_extension(Str path, const char *extensions);

// What stands before the last component: "." if nothing does, and itself for a root.
Str path_folder(Str path);

// Takes the next component off `rest`, skipping repeated separators. Empty at the end.
Str path_next_component(Str *rest);

// Whether `path` is `folder` or lies in it, by their text alone. If so, sets `rest` unless that is
// NULL.
bool path_within(Str path, Str folder, Str *rest);

// Whether each component fits the pattern's, in any letter case. There * stands for any text, and ?
// for one character.
bool path_matches(Str path, Str pattern);

// `relative` inside `folder`, without a leading "./". NULL if memory ran out.
const char *path_join(Arena *arena, Str folder, Str relative);

// The same with every "." and ".." worked out from the text alone, as Windows does it.
const char *path_plain(Arena *arena, Str folder, Str relative);

// The folder above `folder`, worked out from the text alone. NULL if memory ran out.
const char *path_above(Arena *arena, Str folder);

#endif
