// The one table of which property names a class of which root. The rules and the editor read it.
#ifndef COMPILE_CONFIGS_REFERENCES_H
#define COMPILE_CONFIGS_REFERENCES_H

#include "compile/configs/classes.h"

typedef enum {
    REACH_GAME,    // the class may be in any addon, the game's too
    REACH_NEARBY,  // it is nearly always written in the same config
    REACH_MEMBER,  // it is a member of the class that has the property
    REACH_UNJUDGED // another rule judges the name, so the row is only for the editor
} ReferenceReach;

// `place` and each of the `roots` are class names with '/' between them. "*" is any name, and a
// final "**" in a place is one or more. A key starts with a small letter.
typedef struct {
    const char *place; // of the class that has the property
    const char *key;   // "*" for any
    const char *roots; // with spaces between; the first is the usual one
    ReferenceReach reach;
} ClassReference;

enum { MOST_REFERENCES = 64 };

typedef struct {
    const ClassReference *rows[MOST_REFERENCES];
    size_t count;
    uint32_t initials; // a bit for the first letter of each row's key, which rules most keys out
} ReferenceRows;

// The rows that can apply within the top-level class of that name.
void references_under(Str top, ReferenceRows *found);

// The row of a property, by the names of the classes around it, outermost first, and then its own.
// NULL if it names no class.
const ClassReference *reference_at(const ReferenceRows *rows, const Str *path, size_t length);

typedef VEC(const Class *) ClassList;

// Appends the classes of the tree that `roots` stands for.
void reference_roots(Memory *memory, const ClassTree *tree, const char *roots, ClassList *found);

// A skeleton of CfgSkeletons lists its bones in pairs: a bone, and then its parent or "".
// Appends the bones of `skeleton` and of those that it names by skeletonInherit. False if there may
// be more.
typedef VEC(const CfgValue *) BoneList;
bool skeleton_bones(Memory *memory, const Class *skeleton, BoneList *bones);

#endif
