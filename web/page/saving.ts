// Saving edits: in place if the browser allows it, or as a download.

import { zipSync } from "fflate";

import { ask, say } from "./dialog";
import { counted, download, element } from "./dom";
import { causeOf } from "./errors";
import { nameOf, topOf } from "./paths";
import type { Source } from "./sources";
import { areEqual } from "./text";
import { bytesOf, type Edit, type Workspace } from "./workspace";

/** `top` is the source's own handle, or for a single file its folder's. */
async function fileHandle(top: FileSystemHandle, path: string): Promise<FileSystemFileHandle> {
    if (top.kind === "file") return top as FileSystemFileHandle;
    let folder = top as FileSystemDirectoryHandle;
    for (const name of path.split("/").slice(1, -1)) folder = await folder.getDirectoryHandle(name);
    return folder.getFileHandle(nameOf(path));
}

async function writeInPlace(source: Source, path: string, edit: Edit): Promise<void> {
    const top = source.handle ?? (await window.showDirectoryPicker?.({ mode: "readwrite" }));
    if (!top || (await top.requestPermission?.({ mode: "readwrite" })) === "denied")
        throw new DOMException("", "NotAllowedError");
    if (source.isFolder && top.name !== source.name)
        throw new Error(`you chose the folder '${top.name}', and not '${source.name}'`);
    const handle = await fileHandle(top, path);
    if (!areEqual(await bytesOf(await handle.getFile()), edit.original))
        throw new Error("it has changed on disk since you began to edit it");
    source.handle = top;

    // The browser writes to a copy, which takes the file's place only at close().
    const stream = await handle.createWritable();
    try {
        await stream.write(edit.bytes);
        await stream.close();
    } catch (error) {
        await stream.abort().catch(() => undefined);
        throw error;
    }
}

async function saveInPlace(workspace: Workspace): Promise<void> {
    const edits = [...workspace.edits];
    const failures: string[] = [];
    for (const [path, edit] of edits) {
        try {
            const source = workspace.sources.get(topOf(path));
            if (!source) throw new Error("it is not among the open files");
            await writeInPlace(source, path, edit);
            workspace.markSaved(path, edit);
        } catch (error) {
            if (error instanceof DOMException && error.name === "AbortError") {
                failures.push("Saving was stopped.");
                break;
            }
            failures.push(`'${path}' was not saved: ${causeOf(error)}.`);
        }
    }
    const comfort =
        "What was not saved is unchanged on disk. Your edits are still here, and you can download them.";
    if (failures.length > 0) say("bad", [...failures, comfort].join("\n"));
    else say("good", `Saved ${counted(edits.length, "file")}.`);
}

function saveAsDownload({ edits }: Workspace): void {
    const files = Array.from(edits, ([path, { bytes }]): [string, Bytes] => [path, bytes]);
    const [first] = files;
    if (first && files.length === 1) {
        download(nameOf(first[0]), first[1]);
        say("good", `Look in your downloads for the new file. Put it in the place of ${first[0]}.`);
    } else {
        download("muster-changes.zip", zipSync(Object.fromEntries(files)).slice());
        say("good", "Look in your downloads for muster-changes.zip. Unpack it over your files.");
    }
    for (const edit of edits.values()) edit.isDownloaded = true;
}

export async function save(workspace: Workspace): Promise<void> {
    const paths = [...workspace.edits.keys()].sort();
    if (paths.length === 0) return;
    const sources = [...new Set(paths.map(topOf))].flatMap(
        (name) => workspace.sources.get(name) ?? [],
    );
    const canWrite =
        "showDirectoryPicker" in window && sources.every(({ origin }) => origin !== "example");
    const wanted = sources
        .filter(({ handle }) => !handle)
        .map(({ name, isFolder }) => (isFolder ? `'${name}'` : `that holds '${name}'`));
    const advice = !canWrite
        ? "You get a new copy. Nothing on your disk is replaced."
        : wanted.length > 0
          ? `To save in place, your browser asks for a folder. Choose the folder ${wanted.join(", and then the one ")}.`
          : "Saving in place replaces the files on your disk. Your browser may ask for permission.";
    const answer = await ask(
        `Save ${counted(paths.length, "changed file")}`,
        [
            element("ul", { class: "paths" }, ...paths.map((path) => element("li", {}, path))),
            element("p", {}, advice),
        ],
        canWrite ? ["Save in place", "Download"] : ["Download"],
    );
    if (answer === "Save in place") await saveInPlace(workspace);
    else if (answer === "Download") saveAsDownload(workspace);
}
