// One file in CodeMirror, with its findings listed below.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Text } from "@codemirror/state";
import {
    EditorView,
    highlightActiveLine,
    keymap,
    lineNumbers,
    type ViewUpdate,
} from "@codemirror/view";

import { appendInParts, button, element, notice, sentence } from "../dom";
import { badge } from "../finding";
import { decode, encode } from "../text";
import type { Workspace } from "../workspace";
import {
    assistance,
    keyOf,
    offsetAt,
    positionAt,
    type QuickFix,
    quickFixes,
    spanOf,
} from "./assist";
import type { Diagnostic, LanguageClient, Range } from "./client";
import { highlighting } from "./highlight";
import { lineEnds } from "./line_ends";

/** In milliseconds. Asking for fixes at once would hold up the next keystroke's findings. */
const PAUSE_BEFORE_FIXES = 150;

const levelOf = ({ severity }: Diagnostic): "error" | "warning" | "info" =>
    severity === 1 ? "error" : severity === 2 ? "warning" : "info";

export class Editor {
    private readonly remarks = element("div");
    private readonly list = element("div", {
        id: "live",
        role: "group",
        "aria-label": "Problems in this file",
    });
    private readonly code: EditorView;
    readonly view: HTMLElement;
    private diagnostics: readonly Diagnostic[] = [];
    private fixes: readonly QuickFix[] = [];
    private timer: number | undefined;

    constructor(
        workspace: Workspace,
        private readonly client: LanguageClient,
        readonly path: string,
        bytes: Bytes,
    ) {
        const file = decode(bytes);
        const doc = Text.of(file.lines);
        const ends = lineEnds(doc, file.ends);
        const onUpdate = (update: ViewUpdate): void => {
            if (!update.docChanged) return;
            this.sendChanges(update);
            const { state } = update;
            const before = bytes;
            bytes = encode(state.doc.toJSON(), { ...file, ends: state.field(ends) });
            workspace.edit(path, before, bytes);
        };
        const fixHere = (): boolean => {
            const { line } = positionAt(this.code.state.doc, this.code.state.selection.main.head);
            const here = this.diagnostics.filter(({ range }) => range.start.line === line);
            this.apply(here.flatMap((each) => this.fixesOf(each))[0]);
            return true;
        };
        this.code = new EditorView({
            doc,
            extensions: [
                ends,
                lineNumbers(),
                lintGutter(),
                history(),
                highlightActiveLine(),
                bracketMatching(),
                highlighting(path),
                assistance(client),
                keymap.of([
                    { key: "F8", run: nextDiagnostic },
                    { key: "Mod-.", run: fixHere },
                    ...defaultKeymap,
                    ...historyKeymap,
                    ...searchKeymap,
                ]),
                EditorState.readOnly.of(!!file.obstacle),
                EditorView.contentAttributes.of({ "aria-label": path }),
                EditorView.updateListener.of(onUpdate),
            ],
        });
        if (file.obstacle)
            this.remark(`you can read this file here, but not change it: ${file.obstacle}`);
        this.list.append(element("p", { class: "faint" }, "Checking…"));
        this.view = element("div", { class: "document" }, this.remarks, this.code.dom, this.list);
        client.open(path, doc.toString());
    }

    end(): void {
        clearTimeout(this.timer);
        this.code.destroy();
    }

    remark(text: string): void {
        if (!this.remarks.textContent.includes(sentence(text)))
            this.remarks.append(notice("warn", sentence(text)));
    }

    /** Both count from 1, and the column in code points. */
    goTo(line: number, column: number): void {
        const { doc } = this.code.state;
        const before = Array.from(doc.line(Math.min(line, doc.lines)).text).slice(0, column - 1);
        this.select(offsetAt(doc, { line: line - 1, character: before.join("").length }));
    }

    showDiagnostics(diagnostics: readonly Diagnostic[]): void {
        this.diagnostics = [...diagnostics].sort((a, b) => a.severity - b.severity);
        this.draw();
        clearTimeout(this.timer);
        if (diagnostics.length > 0 && !this.code.state.readOnly)
            this.timer = window.setTimeout(() => void this.findFixes(), PAUSE_BEFORE_FIXES);
    }

    private async findFixes(): Promise<void> {
        this.fixes = await quickFixes(this.client, this.code.state.doc);
        if (this.fixes.length > 0) this.draw();
    }

    private fixesOf(diagnostic: Diagnostic): QuickFix[] {
        return this.fixes.filter(({ key }) => key === keyOf(diagnostic));
    }

    private apply(fix: QuickFix | undefined): void {
        // Its button may outlive the text that it was made for.
        if (!fix || !this.fixes.includes(fix)) return;
        this.code.dispatch({ changes: fix.changes, userEvent: "fix" });
        this.code.focus();
    }

    private select(anchor: number): void {
        this.code.dispatch({
            selection: { anchor },
            effects: EditorView.scrollIntoView(anchor, { y: "center", xMargin: 60 }),
        });
        this.code.focus();
    }

    private sendChanges({ changes, startState: { doc } }: ViewUpdate): void {
        this.fixes = [];
        clearTimeout(this.timer);
        // From the last to the first, so that each one's place is still right.
        const list: { range: Range; text: string }[] = [];
        changes.iterChanges((from, to, _from, _to, inserted) => {
            list.unshift({
                range: { start: positionAt(doc, from), end: positionAt(doc, to) },
                text: inserted.toString(),
            });
        });
        this.client.change(list);
    }

    private draw(): void {
        const { state } = this.code;
        const marks = this.diagnostics.map((each) => ({
            ...spanOf(state.doc, each.range),
            severity: levelOf(each),
            message: each.message,
            source: each.code,
            actions: this.fixesOf(each).map((fix) => ({
                name: fix.title,
                apply: this.apply.bind(this, fix),
            })),
        }));
        this.code.dispatch(setDiagnostics(state, marks));

        this.list.replaceChildren();
        if (marks.length === 0)
            this.list.append(
                element(
                    "p",
                    { class: "faint" },
                    "Nothing is marked in this file. The Problems tab has the whole check.",
                ),
            );
        appendInParts(this.list, this.diagnostics, 30, (each) => {
            const level = levelOf(each);
            const go = (): void => {
                this.select(offsetAt(this.code.state.doc, each.range.start));
            };
            return element(
                "div",
                { class: "heading", "data-rule": each.code },
                badge(level === "info" ? "note" : level),
                element(
                    "p",
                    { class: "message" },
                    button(`Line ${each.range.start.line + 1}`, go, "link"),
                    ` ${each.message}`,
                ),
                ...this.fixesOf(each).map((fix) => button(fix.title, this.apply.bind(this, fix))),
            );
        });
    }
}
