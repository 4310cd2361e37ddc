// The member tables of classes, for the merger and for look-ups.
#ifndef COMPILE_CONFIGS_MEMBERS_H
#define COMPILE_CONFIGS_MEMBERS_H

#include "compile/configs/classes.h"

// The class's own member of that name in any letter case, or NULL.
Member *members_get(const Class *class, Str name);

// Makes room for `extra` more, which moves the members. False if memory ran out.
bool members_reserve(Arena *arena, Class *class, size_t extra);

// There must be room, and the name must be new.
Member *members_add(Class *class, const CfgEntry *entry);

// Called when a class first becomes a base, and so is complete.
void class_prepare_for_heirs(ClassTree *tree, Class *class);

#endif
