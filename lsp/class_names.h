// Values that name classes, for go to definition and completion.
#ifndef LSP_CLASS_NAMES_H
#define LSP_CLASS_NAMES_H

#include "compile/configs/references.h"
#include "lsp/completion.h"
#include "lsp/config_subject.h"

// Appends the classes that the subject refers to: by a value, or by being a species.
void classes_named_by(Memory *memory, const ConfigSubject *subject, ClassList *found);

// If the subject is a bone's parent, the place where that bone is listed. Otherwise empty.
Str bone_named_by(Memory *memory, const ConfigSubject *subject);

// Offers what the property may name. `path` has the classes around it, and then its own name.
void complete_class_names(Completions *completions, const Str *path, size_t length);

#endif
