// What could be written at the cursor.
#ifndef LSP_COMPLETION_H
#define LSP_COMPLETION_H

#include "lsp/cursor.h"

// The protocol's numbers.
typedef enum { OFFER_VARIABLE = 6, OFFER_KEY = 10, OFFER_FILE = 17, OFFER_NAME = 20 } OfferKind;

typedef struct {
    const Question *question;
    Cursor cursor;
    cJSON *items;
    Str replaced;               // by each offer; in the cursor's source, on its line
    const char *before, *after; // what is written around each name
} Offers;

// `detail` may be NULL.
void offer(Offers *offers, OfferKind kind, Str name, const char *detail);

// The variables of the expression that is being written.
void complete_config(Offers *offers);

// Keys, and the names that a key takes.
void complete_json(Offers *offers);

#endif
