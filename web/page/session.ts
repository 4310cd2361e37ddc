// One set of open files, with its tabs.

import { check, type Outcome } from "./check";
import { ask, clearMessage } from "./dialog";
import { byId, counted, element } from "./dom";
import { EditorTab } from "./editor/tab";
import { PANELS } from "./panels/panels";
import { PanelTab } from "./panels/tab";
import { type Plan, planOf } from "./plan";
import { Problems } from "./problems";
import { Runner } from "./runner";
import { save } from "./saving";
import { pick, type Source } from "./sources";
import { Tabs } from "./tabs";
import { type Role, Workspace } from "./workspace";

// In milliseconds. A check that is this quick is also done in pauses of typing.
const QUICK_CHECK = 1000;
const PAUSE = 700;

export class Session {
    readonly workspace = new Workspace(this.onEdit.bind(this));
    readonly runner = new Runner(this.workspace);
    plan: Plan = planOf(this.workspace);
    outcome: Outcome | undefined;

    private readonly tabs = new Tabs();
    private readonly status = element("p", { role: "status", class: "unseen" });
    readonly view = element("div", {}, this.tabs.view, this.status);
    private readonly problems = new Problems(this);
    private readonly editor = new EditorTab(this);
    private readonly panels = new Map<string, PanelTab>();
    private checkedRevision = 0;
    private isCheckQuick = false;
    private timer: number | undefined;
    private hasEnded = false;

    constructor() {
        this.tabs.add("Problems", this.problems.view, () => this.checkEdits());
        this.tabs.add("Editor", this.editor.view, () => this.editor.onShow());
        this.tabs.show("Problems");
    }

    get title(): string {
        const [first = "", ...others] = this.workspace.sources.keys();
        return others.length > 0 ? `${first} and ${others.length} more` : first;
    }

    end(): void {
        this.hasEnded = true;
        clearTimeout(this.timer);
        this.runner.cancel();
        this.editor.end();
    }

    announce(text: string): void {
        this.status.textContent = text;
    }

    showTab(title: string): void {
        this.tabs.show(title);
    }

    /** The line and the column count from 1. */
    async edit(path: string, line: number, column: number): Promise<void> {
        const opened = this.editor.open(path, { line, column });
        this.tabs.show("Editor");
        await opened;
    }

    /** Files are known by name, so one that has the name of an open one can only replace it. */
    async add(sources: readonly Source[], role?: Role): Promise<void> {
        const taken = sources
            .map(({ name }) => name)
            .filter((name) => this.workspace.sources.has(name));
        if (taken.length > 0) {
            const text = `${taken.join(", ")} is open already. If you replace it, your unsaved edits to it are lost. To check both, open the folder that holds them.`;
            if (!(await ask("The same name twice", [element("p", {}, text)], ["Replace it"])))
                return;
            for (const name of taken) this.workspace.forget(name);
        }
        await this.load(sources, role);
    }

    private async load(sources: readonly Source[], role?: Role): Promise<void> {
        clearMessage();
        await this.workspace.add(sources, role);
        await this.replan();
    }

    async addPicked(what: "folder" | "files", role?: Role): Promise<void> {
        const sources = await pick(what);
        if (sources) await this.add(sources, role);
    }

    /** Reads the disk again. */
    async reload(): Promise<void> {
        const sources = [...this.workspace.sources.values()];
        const picked = sources.filter(
            ({ origin, name }) => origin === "picked" && !this.workspace.roles.has(name),
        );
        const again = sources.filter(({ origin }) => origin === "dropped");
        if (picked.length > 0) {
            const text =
                "To see changes on your disk, the browser needs you to choose the files again. Your edits stay. If you drop a folder on this page instead, you are not asked.";
            const kinds = new Set(
                picked.map(({ isFolder }) => (isFolder ? "Choose the folder" : "Choose the files")),
            );
            const answer = await ask(
                "Check again",
                [element("p", {}, text)],
                [...kinds, "Nothing changed on disk"],
            );
            if (!answer) return;
            if (answer !== "Nothing changed on disk")
                again.push(
                    ...((await pick(answer === "Choose the folder" ? "folder" : "files")) ?? []),
                );
        }
        await this.load(again);
    }

    async save(): Promise<void> {
        await save(this.workspace);
        this.editor.onSaved();
        this.showHeader();
    }

    /** After any change that did not come from the editor. */
    async replan(): Promise<void> {
        if (this.hasEnded) return;
        this.workspace.revision++;
        this.plan = planOf(this.workspace);
        this.showHeader();
        this.editor.reset();
        this.problems.showWaiting();
        this.view.ariaBusy = "true";
        try {
            await this.checkIfStale();
            await this.findPanels();
        } finally {
            this.view.ariaBusy = "false";
        }
        this.tabs.show(this.tabs.current);
        if (document.activeElement === document.body) this.tabs.focus();
    }

    private async findPanels(): Promise<void> {
        for (const panel of PANELS) {
            if (!this.outcome?.files && !panel.needsNoCheck) continue;
            const subjects = await panel.subjects(this);
            let tab = this.panels.get(panel.title);
            if (subjects.length === 0) continue;
            if (!tab) {
                tab = new PanelTab(this, panel);
                this.panels.set(panel.title, tab);
                this.tabs.add(panel.title, tab.view, tab.onShow.bind(tab));
            }
            tab.setSubjects(subjects);
        }
    }

    /** An error may have hidden a panel's subject. */
    private async checkEdits(): Promise<void> {
        const hasErrors = (): boolean =>
            !!this.outcome?.findings.some(({ severity }) => severity === "error");
        const hadErrors = hasErrors();
        await this.checkIfStale();
        if (hadErrors && !hasErrors()) await this.findPanels();
    }

    private async checkIfStale(): Promise<void> {
        const { revision } = this.workspace;
        if (revision === this.checkedRevision) return;
        this.checkedRevision = revision;
        const start = performance.now();
        this.problems.showWaiting();
        const outcome = await check(this.workspace, this.runner, this.plan);
        if (revision !== this.checkedRevision) return;
        this.isCheckQuick = outcome.files > 0 && performance.now() - start < QUICK_CHECK;
        this.outcome = outcome;
        this.problems.show(outcome);
        this.tabs.setCount(
            "Problems",
            outcome.findings.filter(({ severity }) => severity !== "note").length,
        );
        this.editor.showFiles();
    }

    private onEdit(): void {
        this.showHeader();
        clearTimeout(this.timer);
        if (this.isCheckQuick) this.timer = window.setTimeout(() => void this.checkEdits(), PAUSE);
        else this.tabs.setCount("Problems", 0);
    }

    private showHeader(): void {
        if (this.hasEnded) return;
        const { edits, unsaved } = this.workspace;
        byId("title").textContent = this.title;
        document.title = `${unsaved.length > 0 ? "● " : ""}${this.title} - muster`;
        byId("save").hidden = edits.size === 0;
        byId("save").className = unsaved.length > 0 ? "primary" : "";
        byId("save").textContent =
            unsaved.length > 0 ? `Save ${counted(edits.size, "file")}` : "Save again";
    }
}
