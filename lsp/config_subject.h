// What a cursor in a class config is on.
#ifndef LSP_CONFIG_SUBJECT_H
#define LSP_CONFIG_SUBJECT_H

#include "lsp/cursor.h"
#include "parser/preprocessor/reading.h"

typedef enum { ON_NAME, ON_BASE, ON_VALUE } EntryPart;

// It can be on a macro and on the entry that the call is part of at once.
typedef struct {
    const Origins *origins; // NULL if the config could not be preprocessed
    Reading reading;
    const Source *included; // if it is on an #include of a file that is there; or NULL
    const Macro *macro;     // if it is on the name of one; or NULL

    const CfgEntry *entry; // or NULL, and then the rest is not set
    EntryPart part;
    const CfgValue *value; // the scalar that it is on; or NULL
    const ClassTree *tree; // the assembly's, unless the entry did not get into that
    const Class *holder;   // in the tree
    const Class *class;    // that the name or the base stands for; or NULL
} ConfigSubject;

ConfigSubject config_subject_at(const Cursor *cursor);

// The expression that it is in, or on the name of. Or NULL.
const ConfigExpression *config_subject_expression(const Cursor *cursor,
                                                  const ConfigSubject *subject);

#endif
