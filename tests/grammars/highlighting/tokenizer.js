// Loads the extension's grammars as VS Code does, by way of its manifest.
"use strict";

const assert = require("assert");
const fs = require("fs");
const path = require("path");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

/** @typedef {{line: number, start: number, end: number, text: string, scopes: string[]}} Token */
/** @typedef {{tokens: Token[], isLeftOpen: boolean}} Tokenized Lines and columns count from 0. */
/** @typedef {(text: string) => Tokenized} Tokenizer */

/**
 * @param {textmate.IGrammar} grammar
 * @param {string} text
 * @returns {Tokenized}
 */
function tokenize(grammar, text) {
    /** @type {Token[]} */
    const tokens = [];
    let state = textmate.INITIAL;
    text.split(/\r\n|\r|\n/).forEach((content, line) => {
        const result = grammar.tokenizeLine(content, state);
        for (const { startIndex: start, endIndex: end, scopes } of result.tokens)
            tokens.push({ line, start, end, text: content.slice(start, end), scopes });
        state = result.ruleStack;
    });
    return { tokens, isLeftOpen: state.depth > 1 };
}

/**
 * @param {string} folder
 * @returns {Promise<Tokenizer>}
 */
async function loadExtension(folder) {
    /** @param {string} name */
    const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
    /**
     * @type {{languages: {id: string, configuration: string}[],
     *         grammars: {language?: string, scopeName: string, path: string}[]}}
     */
    const { languages, grammars } = JSON.parse(read("package.json")).contributes;
    assert(JSON.parse(read(languages[0].configuration)).comments, "the language has no comments");

    const engine = require.resolve("vscode-oniguruma/release/onig.wasm");
    await oniguruma.loadWASM(fs.readFileSync(engine));
    const registry = new textmate.Registry({
        onigLib: Promise.resolve(oniguruma),
        loadGrammar: async (scope) => {
            const entry = grammars.find(({ scopeName }) => scopeName === scope);
            assert(entry, `the manifest lacks ${scope}`);
            return textmate.parseRawGrammar(read(entry.path), entry.path);
        },
    });
    const main = grammars.find(({ language }) => language === languages[0].id);
    const grammar = main && (await registry.loadGrammar(main.scopeName));
    assert(grammar, "the language has no grammar");
    return (text) => tokenize(grammar, text);
}

/**
 * @param {Token} token
 * @param {string} scope Such as "string" or "string.quoted".
 */
function hasScope(token, scope) {
    return token.scopes.some((own) => own.startsWith(`${scope}.`));
}

module.exports = { loadExtension, hasScope };
