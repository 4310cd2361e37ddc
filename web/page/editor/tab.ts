// The Editor tab: a list of files, and the one that is open.

import { appendInParts, button, element, notice } from "../dom";
import { causeOf } from "../errors";
import { EDITABLE, folderOf, nameOf } from "../paths";
import type { Session } from "../session";
import { bytesOf } from "../workspace";
import { LanguageClient } from "./client";
import { Editor } from "./editor";

const MOST_BYTES = 32 << 20;
const KEYS = [
    ["F8", "next problem"],
    ["Ctrl .", "fix this line"],
    ["Ctrl Space", "suggest"],
    ["Ctrl F", "find"],
    ["Ctrl S", "save"],
];

export class EditorTab {
    private readonly filter = element("input", {
        type: "search",
        placeholder: "Find a file",
        "aria-label": "Find a file",
    });
    private readonly files = element("div", { class: "files" });
    private readonly pane = element("div", { class: "card" });
    readonly view = element(
        "div",
        { class: "editor" },
        element("nav", { class: "card", "aria-label": "Files" }, this.filter, this.files),
        this.pane,
        element(
            "p",
            { class: "keys faint" },
            ...KEYS.map(([key, does]) => element("span", {}, element("kbd", {}, key), " ", does)),
        ),
    );
    private client: LanguageClient | undefined;
    private editor: Editor | undefined;
    private path: string | undefined;
    /** Stands for the latest call of open(). */
    private opening: object | undefined;

    constructor(private readonly session: Session) {
        this.filter.oninput = this.showFiles.bind(this);
    }

    end(): void {
        this.editor?.end();
        this.client?.end();
        this.editor = this.client = this.opening = undefined;
    }

    /** For when the files or the options have changed. */
    reset(): void {
        this.end();
        this.pane.replaceChildren();
    }

    onSaved(): void {
        this.client?.refreshDisk();
        this.showFiles();
    }

    async onShow(): Promise<void> {
        this.showFiles();
        if (this.opening) return;
        const path = this.path ?? this.sortedPaths(this.problemCounts())[0];
        if (path) await this.open(path);
        else
            this.pane.replaceChildren(
                notice("plain", "None of these files is a config that can be edited here."),
            );
    }

    async open(path: string, place?: { line: number; column: number }): Promise<void> {
        if (this.editor?.path !== path || this.path !== path) {
            const opening = (this.opening = {});
            this.path = path;
            this.showFiles();
            const content = await this.read(path).catch(causeOf);
            if (opening !== this.opening) return;
            this.editor?.end();
            this.editor = undefined;
            if (typeof content === "string") {
                this.pane.replaceChildren(notice("bad", `Cannot open '${path}': ${content}.`));
                return;
            }
            this.editor = new Editor(this.session.workspace, this.startedClient(), path, content);
            this.pane.replaceChildren(this.editor.view);
        }
        if (place) this.editor.goTo(place.line, place.column);
    }

    showFiles(): void {
        const counts = this.problemCounts();
        const wanted = this.filter.value.toLowerCase();
        const paths = this.sortedPaths(counts).filter((path) =>
            path.toLowerCase().includes(wanted),
        );
        const hadFocus = this.files.contains(document.activeElement);
        this.files.replaceChildren();
        appendInParts(this.files, paths, 100, (path) => {
            const name =
                nameOf(path) + (this.session.workspace.edits.has(path) ? " (changed)" : "");
            const item = button(element("b", {}, name), () => this.open(path));
            item.append(
                element("span", { class: "count" }, String(counts.get(path) ?? "")),
                element("small", {}, folderOf(path)),
            );
            item.title = path;
            item.ariaCurrent = String(path === this.path);
            return item;
        });
        if (hadFocus) this.files.querySelector<HTMLElement>("[aria-current=true]")?.focus();
    }

    private async read(path: string): Promise<Bytes> {
        const blob = this.session.workspace.blob(path);
        if (blob.size > MOST_BYTES)
            throw new Error("it is over 32 MB, which is too large to edit here");
        return bytesOf(blob);
    }

    private startedClient(): LanguageClient {
        const { workspace, plan } = this.session;
        if (!this.client || this.client.hasEnded) {
            this.client = new LanguageClient(
                workspace,
                [...plan.configOptions, ...plan.mapOptions],
                {
                    onDiagnostics: (diagnostics) => this.editor?.showDiagnostics(diagnostics),
                    onRemark: (text) => this.editor?.remark(text),
                },
            );
        }
        return this.client;
    }

    private problemCounts(): Map<string, number> {
        const counts = new Map<string, number>();
        for (const { file, severity, member, line } of this.session.outcome?.findings ?? []) {
            if (file && line && !member && severity !== "note")
                counts.set(file, (counts.get(file) ?? 0) + 1);
        }
        return counts;
    }

    /** Those with problems come first. */
    private sortedPaths(counts: ReadonlyMap<string, number>): string[] {
        const editable = this.session.plan.paths.filter((path) => EDITABLE.test(path));
        return [
            ...new Set([...counts.keys(), ...this.session.workspace.edits.keys(), ...editable]),
        ];
    }
}
