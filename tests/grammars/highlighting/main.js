// Run by tools/check-highlighting, with the command and any further folders of configs.
"use strict";

const fs = require("fs");
const path = require("path");
const { convert, parsedNames, scopedNames, lacking } = require("./agreement.js");
const { checkPlaces } = require("./places.js");
const { loadExtension } = require("./tokenizer.js");

const ROOT = path.join(__dirname, "../../..");
const CONFIG_NAME = /\.(cpp|hpp|inc|ext|sqm|rvmat|cfg)$/i;

/**
 * The configs in and below a folder, but for binarised ones.
 * @param {string} folder
 * @returns {{file: string, text: string}[]}
 */
function configsIn(folder) {
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const file = path.join(folder, entry.name);
        if (entry.isDirectory()) return configsIn(file);
        const text = CONFIG_NAME.test(file) ? fs.readFileSync(file, "utf8") : "\0";
        return text.includes("\0") ? [] : [{ file, text: text.replace(/^\uFEFF/, "") }];
    });
}

/**
 * @param {string} where
 * @param {string[]} faults
 */
function report(where, faults) {
    for (const fault of faults) console.error(`${where}: ${fault}`);
    if (faults.length > 0) process.exitCode = 1;
}

/**
 * Macros can make names, so both sides are given the preprocessor's output.
 * @param {import("./tokenizer.js").Tokenizer} tokenize
 * @param {string} muster
 * @param {string} folder
 * @param {boolean} spellsAllNames Whether the parser's names must be found as written too.
 */
function checkFolder(tokenize, muster, folder, spellsAllNames) {
    const configs = configsIn(folder).map(({ file, text }) => ({ file, ...tokenize(text) }));
    const written = scopedNames(configs.flatMap(({ tokens }) => tokens));
    let compared = 0;
    for (const { file, isLeftOpen } of configs) {
        if (isLeftOpen) report(file, ["something is still open at the end"]);
        const json = convert(muster, file, "json");
        const expanded = json && convert(muster, file, "preprocessed");
        if (!json || !expanded) continue;
        const parsed = parsedNames(JSON.parse(json));
        const scoped = scopedNames(tokenize(expanded).tokens);
        report(`${file}: only the parser has`, lacking(parsed, scoped));
        report(`${file}: only the grammar has`, lacking(scoped, parsed));
        if (spellsAllNames) report(`${file}: not scoped as written`, lacking(parsed, written));
        compared++;
    }
    if (compared === 0) report(folder, ["there is no config that the parser takes"]);
    console.log(`${folder}: ${configs.length} files read, ${compared} compared with the parser`);
}

async function main() {
    const [muster, ...folders] = process.argv.slice(2);
    const tokenize = await loadExtension(path.join(ROOT, "grammars/vscode"));
    const sample = path.join(__dirname, "scopes.txt");
    const { count, faults } = checkPlaces(tokenize, fs.readFileSync(sample, "utf8"));
    report(sample, faults);
    console.log(`${sample}: ${count} places checked`);

    checkFolder(tokenize, muster, path.join(ROOT, "examples"), true);
    for (const folder of folders) checkFolder(tokenize, muster, folder, false);
}

main().catch((error) => report("check-highlighting", [String(error.stack)]));
