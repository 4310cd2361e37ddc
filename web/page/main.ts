// Starts the page, and opens and closes sessions.

import { asset } from "./assets";
import { ask, clearMessage, say } from "./dialog";
import { button, byId, counted, element, sentence } from "./dom";
import { Cancelled, causeOf } from "./errors";
import { EXAMPLES, exampleSources } from "./examples";
import { Session } from "./session";
import { droppedSources, pick, type Source } from "./sources";

const WELCOME = byId("title").textContent;

let session: Session | undefined;

function show(next: Session | undefined): void {
    session?.end();
    session = next;
    clearMessage();
    byId("welcome").hidden = !!next;
    byId("session").hidden = byId("tools").hidden = !next;
    byId("session").replaceChildren(next?.view ?? "");
    byId("save").hidden = true;
    byId("title").textContent = WELCOME;
    byId("title").focus();
    document.title = "muster";
}

async function mayLeave(): Promise<boolean> {
    const count = session?.workspace.unsaved.length ?? 0;
    if (count === 0) return true;
    const text = element("p", {}, `You have changed ${counted(count, "file")} and not saved.`);
    return !!(await ask("Lose your edits?", [text], ["Lose my edits"], "Go back"));
}

async function open(sources: readonly Source[] | undefined, tab?: string): Promise<void> {
    if (!sources || !(await mayLeave())) return;
    if (sources.length === 0) {
        say("warn", "The folder is empty, so there is nothing to check.");
        return;
    }
    const next = new Session();
    await next.workspace.add(sources);
    show(next);
    await next.replan();
    if (tab) next.showTab(tab);
}

async function openPicked(what: "folder" | "files"): Promise<void> {
    const sources = await pick(what);
    if (!sources && what === "folder")
        say("warn", "No files came. The folder is empty, or none was chosen.");
    await open(sources);
}

async function onDrop(transfer: DataTransfer): Promise<void> {
    const sources = await droppedSources(transfer);
    if (sources.length === 0) return;
    const text = `You can check them together with ${session?.title ?? ""}, or close that first.`;
    const answer = session
        ? await ask("Add these files?", [element("p", {}, text)], ["Add them", "Open them instead"])
        : "Open them instead";
    if (answer === "Add them") await session?.add(sources);
    else if (answer) await open(sources);
}

async function addMore(): Promise<void> {
    const text =
        "They are checked together with what is open. A map, for example, needs its shader files.";
    const answer = await ask(
        "Add files",
        [element("p", {}, text)],
        ["Choose files", "Choose a folder"],
    );
    if (answer) await session?.addPicked(answer === "Choose files" ? "files" : "folder");
}

async function showAbout(): Promise<void> {
    const text =
        "muster checks, compiles and runs the configs of game AI without starting the game. All of it is in this one file, which works offline. Its Content-Security-Policy tells your browser to block every connection.";
    await ask("About muster", [
        element("p", {}, text),
        element("h3", {}, "Versions and licences"),
        element("pre", { class: "licences", tabindex: 0 }, await asset("licences").text()),
    ]);
}

function listenForDrops(): void {
    const hasFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");
    document.ondragover = (event) => {
        if (!hasFiles(event)) return;
        event.preventDefault();
        document.body.classList.add("dragging");
    };
    document.ondragleave = () => {
        document.body.classList.remove("dragging");
    };
    // Captured, or the editor would paste the file's text.
    const drop = (event: DragEvent): void => {
        document.body.classList.remove("dragging");
        if (!event.dataTransfer || !hasFiles(event)) return;
        event.preventDefault();
        event.stopPropagation();
        if (!document.querySelector("dialog")) void onDrop(event.dataTransfer);
    };
    document.addEventListener("drop", drop, { capture: true });
}

const ACTIONS: Record<string, () => unknown> = {
    "pick-folder": () => openPicked("folder"),
    "pick-files": () => openPicked("files"),
    save: () => session?.save(),
    again: () => session?.reload(),
    add: addMore,
    close: async () => {
        if (await mayLeave()) show(undefined);
    },
    about: showAbout,
};

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = action;
for (const example of EXAMPLES) {
    const card = button(element("b", {}, example.title), async () =>
        open(await exampleSources(example), example.tab),
    );
    card.append(element("span", {}, example.about));
    byId("examples").append(card);
}
listenForDrops();

addEventListener("keydown", (event) => {
    // Another alphabet has no letter S, so there the key's place counts.
    const isS = /^[a-z]$/i.test(event.key)
        ? event.key.toLowerCase() === "s"
        : event.code === "KeyS";
    if (!session || !(event.ctrlKey || event.metaKey) || event.altKey || !isS) return;
    event.preventDefault();
    if (!document.querySelector("dialog")) void session.save();
});
addEventListener("beforeunload", (event) => {
    if (session?.workspace.unsaved.length) event.preventDefault();
});
addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    if (!(event.reason instanceof Cancelled))
        say("bad", sentence(`that did not work: ${causeOf(event.reason)}`));
});
