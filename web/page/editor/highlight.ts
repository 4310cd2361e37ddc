// Colours for class configs and JSON. styles/editor.css has the classes.

import { json } from "@codemirror/lang-json";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const TOKENS: readonly [RegExp, string | null][] = [
    [/^\/\/.*/, "comment"],
    [/^#\s*(include|define|undef|ifn?def|if|else|endif|pragma)\b/, "keyword"],
    [/^"[^"]*"?/, "string"],
    [/^(class|delete|enum|import|true|false)\b/, "keyword"],
    [/^(0x[\da-f]+|\d*\.?\d+(e[-+]?\d+)?)\b/i, "number"],
    [/^\w+(?=\s*(\[\s*\])?\s*\+?=)/, "propertyName"],
    [/^[A-Z][A-Z\d_]+\b/, "macroName"],
    [/^\w+/, null],
];

// Maps, shaders and scenarios are near enough to class configs.
const classConfig = StreamLanguage.define({
    startState: () => ({ isInComment: false }),
    token(stream, state) {
        if (state.isInComment || stream.match("/*")) {
            state.isInComment = !stream.match(/^.*?\*\//);
            if (state.isInComment) stream.skipToEnd();
            return "comment";
        }
        if (stream.eatSpace()) return null;
        if (stream.sol() && stream.match(/^# (?!include|define|undef|if|else|endif).*/))
            return "comment";
        for (const [pattern, name] of TOKENS) if (stream.match(pattern)) return name;
        stream.next();
        return null;
    },
    languageData: { commentTokens: { line: "//" } },
});

const colours = HighlightStyle.define([
    { tag: tags.comment, class: "token-comment" },
    { tag: [tags.keyword, tags.bool, tags.null, tags.macroName], class: "token-keyword" },
    { tag: tags.string, class: "token-string" },
    { tag: tags.number, class: "token-number" },
    { tag: tags.propertyName, class: "token-key" },
]);

export function highlighting(path: string): Extension {
    return [/\.json$/i.test(path) ? json() : classConfig, syntaxHighlighting(colours)];
}
