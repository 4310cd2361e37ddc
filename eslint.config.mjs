import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig(
    { ignores: ["build/", "web/report/data.d.ts"] },
    js.configs.recommended,
    {
        rules: {
            eqeqeq: "error",
            "no-eval": "error",
            "no-restricted-properties": [
                "error",
                ...MARKUP.map((property) => ({ property, message: "Users' text must stay text." })),
            ],
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    {
        files: ["**/*.ts"],
        extends: [typescript.configs.strictTypeChecked],
        languageOptions: { parserOptions: { projectService: true } },
        rules: {
            // Numbers from WebAssembly are values of the enums that mirror C's.
            "@typescript-eslint/no-unsafe-enum-assignment": "off",
            "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
        },
    },
    {
        // The report's scripts share one scope, which only tsc sees whole.
        files: ["web/report/*.js"],
        languageOptions: { sourceType: "script" },
        rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
    },
    {
        // Tests also hold code that they send to a browser.
        files: ["tests/**/*.{js,mjs}", "tools/**/*.{js,mjs}"],
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
    },
);
