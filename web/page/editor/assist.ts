// Hover, completion and quick fixes, from the language server.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { ChangeSpec, Extension, Text } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";

import { element } from "../dom";
import type { Diagnostic, LanguageClient, Position, Range } from "./client";

interface TextEdit {
    readonly range: Range;
    readonly newText: string;
}

interface CodeAction {
    readonly title: string;
    readonly diagnostics?: readonly Diagnostic[];
    readonly edit: { readonly changes: Record<string, TextEdit[]> };
}

interface Completion {
    readonly label: string;
    readonly detail?: string;
    readonly textEdit: TextEdit;
}

export interface QuickFix {
    readonly title: string;
    readonly changes: ChangeSpec;
    /** The keyOf the finding that it fixes. */
    readonly key: string;
}

export function positionAt(doc: Text, offset: number): Position {
    const line = doc.lineAt(offset);
    return { line: line.number - 1, character: offset - line.from };
}

export function offsetAt(doc: Text, { line, character }: Position): number {
    if (line >= doc.lines) return doc.length;
    const { from, to } = doc.line(line + 1);
    return Math.min(from + character, to);
}

export function spanOf(doc: Text, { start, end }: Range): { from: number; to: number } {
    return { from: offsetAt(doc, start), to: offsetAt(doc, end) };
}

export const keyOf = ({ code, range }: Diagnostic): string =>
    `${code} ${range.start.line} ${range.start.character}`;

export async function quickFixes(client: LanguageClient, doc: Text): Promise<QuickFix[]> {
    const range = { start: positionAt(doc, 0), end: positionAt(doc, doc.length) };
    const actions = await client.request<CodeAction[]>("codeAction", {
        range,
        context: { diagnostics: [] },
    });
    return (actions ?? []).flatMap(({ title, diagnostics = [], edit }) => {
        const edits = Object.values(edit.changes).flat();
        const changes = edits.map((each) => ({ ...spanOf(doc, each.range), insert: each.newText }));
        return diagnostics.map((diagnostic) => ({ title, changes, key: keyOf(diagnostic) }));
    });
}

/** The server's Markdown has only paragraphs, lists and code. */
function markdownView(text: string): HTMLElement {
    const parts = text.split(/(`+)(?:\w*\n)?([^]*?)\1(?!`)/);
    const nodes = parts.map((part, i) => {
        if (i % 3 === 0) return part.replaceAll("**", "");
        return i % 3 === 2 && element("code", {}, part.trim());
    });
    return element("div", { class: "hover" }, ...nodes);
}

export function assistance(client: LanguageClient): Extension {
    const hover = hoverTooltip(async ({ state }, pos) => {
        const position = positionAt(state.doc, pos);
        const answer = await client.request<{ contents: { value: string } }>("hover", { position });
        return answer && { pos, create: () => ({ dom: markdownView(answer.contents.value) }) };
    });
    const complete: CompletionSource = async (context) => {
        if (!context.explicit && !context.matchBefore(/[\w"|]/)) return null;
        const { doc } = context.state;
        const position = positionAt(doc, context.pos);
        const answer = await client.request<Completion[] | { items: Completion[] }>("completion", {
            position,
        });
        const items = Array.isArray(answer) ? answer : (answer?.items ?? []);
        if (!items[0]) return null;
        const { from, to } = spanOf(doc, items[0].textEdit.range);
        const typed = doc.sliceString(from, context.pos).replace(/^"/, "").toLowerCase();
        const options = items
            .filter(({ label }) => label.toLowerCase().includes(typed))
            .map(({ label, detail, textEdit }) => ({
                label,
                info: detail,
                apply: textEdit.newText,
            }));
        return { from, to, options, filter: false };
    };
    return [hover, autocompletion({ override: [complete], icons: false })];
}
