// Classes as the game holds them: configs merged in load order, and bases resolved.
#ifndef COMPILE_CONFIGS_CLASSES_H
#define COMPILE_CONFIGS_CLASSES_H

#include "base/text_index.h"
#include "parser/config/tree.h"
#include "parser/script/script.h"

typedef struct Class Class;

// `class` is NULL for a property, for a deleted class, and for a `class A;` that only names an
// inherited class.
typedef struct {
    const CfgEntry *entry; // the latest that set it
    Class *class;
} Member;

struct Class {
    const CfgEntry *entry; // its latest header; NULL for the root
    Class *outer;
    Class *base;
    Member *members; // in the order that they first appeared
    uint32_t member_count;
    uint32_t member_capacity;
    uint32_t *index;                  // a hash table of positions, once there are many members
    const struct ClassDigest *digest; // a short cut through a long chain of bases
    uint32_t depth;                   // bases above it, when it got its own
    uint32_t heir_count;              // classes that have it as their base
    bool is_external;                 // only declared: its members are in a config not loaded
    bool is_partial;                  // it may have members that are not here; see class_is_known
    bool lacks_base;                  // it names one that was not found
    bool is_touched;    // a config that is being checked states it, and not only one underneath
    bool is_in_base;    // a config underneath defines it
    bool is_open;       // its body is being merged
    bool is_unexpanded; // a missing macro may be in its header, or in that of a class around it
};

// Something worth a rule's attention that happened during a merge.
typedef enum {
    FACT_DUPLICATE,    // `entry` repeats `other` in one body
    FACT_UNKNOWN_BASE, // of the class `entry`, written inside `class`
    FACT_BASE_CASE,    // the class `entry` spells the name of `other` differently
    FACT_REBASED, // the header `entry` of `class` names another base than the earlier one, `other`
    FACT_OVERRIDDEN,       // the property `entry` of `class` replaces or changes `other`
    FACT_DELETE_CONTESTED, // in `class`, one of `entry` and `other` deletes what the other names
    FACT_DELETE_REFUSED,   // `entry` would delete `class`, which has heirs
} MergeFactKind;

typedef struct {
    MergeFactKind kind;
    const Class *class;
    const CfgEntry *entry;
    const CfgEntry *other;
} MergeFact;

typedef struct {
    Arena *arena;
    Class root;
    Script constants; // from enums
    VEC(MergeFact) facts;
    VEC(Str) base_texts;
    TextIndex base_index; // of those, once the base is settled
    bool is_loading_base;
    bool has_gaps;     // a config lacks an include, so unquoted text may be a macro
    uint32_t revision; // counts changes to classes that are already inherited from
} ClassTree;

// NULL if memory ran out.
ClassTree *class_tree_new(Arena *arena);
void class_tree_free(ClassTree *tree);

// Loads a config on top of what the tree holds. The file must outlive the tree.
void class_tree_merge(ClassTree *tree, const CfgFile *file);

// The same for the game's or another mod's config, which nothing is reported about. These come
// first, and class_tree_settle_base after the last of them.
void class_tree_load_base(ClassTree *tree, const CfgFile *file);

// Finds the bases that a dump, which is sorted by name, only defines further down.
void class_tree_settle_base(ClassTree *tree);

// Whether a scalar needs the running game, or may be a macro from a missing include.
bool class_tree_cannot_know(const ClassTree *tree, const CfgValue *value);

// Whether a name or value is written in a config underneath.
bool class_tree_is_base(const ClassTree *tree, Str text);

// Reads a scalar as the game reads a number: text is evaluated as a script. False if it gives none.
bool class_tree_number(ClassTree *tree, const CfgValue *value, float *number);

// A member as seen from some class. `entry` is NULL if there is none.
typedef struct {
    const CfgEntry *entry;
    const Class *class; // NULL for a property
    const Class *owner; // the class that states it
} Found;

typedef VEC(Found) FoundList;

// Looks in the class and then in its bases, never in the classes around it. `class` may be NULL.
Found class_find(const Class *class, Str name);

// Appends all members that class_find would find. Inherited ones come first, and one that is
// stated again keeps its place.
void class_collect(Memory *memory, const Class *class, FoundList *members);

// False if the class or one of its bases may have members that were not seen: it is external, its
// base is unknown or it has a syntax error.
bool class_is_known(const Class *class);

// The own member that `name` is a likely misspelling of, or an empty string.
Str class_suggest_member(const Class *class, Str name);

static inline Str class_name(const Class *class)
{
    return class->entry ? cfg_name(class->entry) : STR("");
}

// Appends "A >> B" for the class B in A, and nothing for the root.
void class_append_path(Buffer *out, const Class *class);

#endif
