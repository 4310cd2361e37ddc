// CodeMirror knows only lines. This keeps what ends each of them in the file.

import { StateField, type Text } from "@codemirror/state";

export function lineEnds(
    original: Text,
    originalEnds: readonly string[],
): StateField<readonly string[]> {
    return StateField.define({
        create: () => originalEnds,
        update(ends, { docChanged, changes, startState, newDoc }) {
            if (!docChanged) return ends;
            if (newDoc.eq(original)) return originalEnds;
            const parts: (readonly string[])[] = [];
            let kept = 0;
            changes.iterChanges((from, to, _from, _to, inserted) => {
                const first = startState.doc.lineAt(from).number - 1;
                // A new line ends as the one that it was split from.
                const end = ends[first] ?? ends.at(-1) ?? originalEnds[0] ?? "\n";
                parts.push(ends.slice(kept, first), Array<string>(inserted.lines - 1).fill(end));
                kept = startState.doc.lineAt(to).number - 1;
            });
            return [...parts, ends.slice(kept)].flat();
        },
    });
}
