// Gives muster's languages to the open files that evidence.ts finds to be its own. Only files in
// those languages reach the server.

import * as vscode from "vscode";

import { languageFor, readOrEmpty } from "./evidence";
import { type Kinds, LANGUAGES } from "./kinds";

const MOST_CONFIGS_TRIED = 32;

export function isOurs(document: vscode.TextDocument): boolean {
    return document.uri.scheme === "file" && LANGUAGES.includes(document.languageId);
}

export function isOpenAsOurs(uri: vscode.Uri): boolean {
    return vscode.workspace.textDocuments.some(
        (document) =>
            !document.isClosed && isOurs(document) && document.uri.toString() === uri.toString(),
    );
}

function isAssociatedByUser(document: vscode.TextDocument): boolean {
    const associations = vscode.workspace.getConfiguration("files").inspect<object>("associations");
    return Object.keys({ ...associations?.globalValue, ...associations?.workspaceValue }).some(
        (glob) =>
            vscode.languages.match(
                { pattern: glob.includes("/") ? glob : `**/${glob}` },
                document,
            ) > 0,
    );
}

export function claimDocuments(kinds: Kinds): vscode.Disposable {
    // A change of language closes and opens the same document. If the user made it, it stays.
    const firstLanguages = new WeakMap<vscode.TextDocument, string>();
    const settled = new WeakSet<vscode.TextDocument>();

    async function claim(document: vscode.TextDocument): Promise<void> {
        if (document.uri.scheme !== "file" || !kinds.of(document.fileName)) return;
        const first = firstLanguages.get(document) ?? document.languageId;
        firstLanguages.set(document, first);
        if (isOurs(document) || document.languageId !== first) settled.add(document);
        if (settled.has(document) || isAssociatedByUser(document)) return;
        const language = await languageFor(kinds, document.fileName, document.getText());
        if (language && !document.isClosed && !settled.has(document))
            await vscode.languages.setTextDocumentLanguage(document, language);
    }

    for (const document of vscode.workspace.textDocuments) void claim(document);
    return vscode.Disposable.from(
        vscode.workspace.onDidOpenTextDocument(claim),
        vscode.workspace.onDidSaveTextDocument(claim), // a new file starts without any evidence
    );
}

/** Whether the workspace has an addon or a mission, and so has symbols to search for. */
export async function workspaceHasMod(kinds: Kinds): Promise<boolean> {
    const names = kinds.withRoles("addon", "mission").flatMap((kind) => kind.names);
    const glob = `**/{${names.join(",")}}`;
    for (const { fsPath } of await vscode.workspace.findFiles(glob, undefined, MOST_CONFIGS_TRIED))
        if (await languageFor(kinds, fsPath, await readOrEmpty(fsPath))) return true;
    return false;
}
