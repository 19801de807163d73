import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

// Those that browser-check.js asks for, and those that a page does well enough without.
const LATER_STYLES = {
  allowAtRules: ["container"],
  allowFunctions: ["color-mix"],
  allowSelectors: ["has"],
  allowProperties: [
    ...["container", "container-type"],
    ...["accent-color", "forced-color-adjust", "outline", "scrollbar-width"],
  ],
  allowPropertyValues: { "align-content": ["safe"] },
};

export default [
  { ignores: ["**/*", "!src/", "!src/deckwright/", "!src/deckwright/{table,studio,games}/**"] },
  // The oldest browsers are those of package.json. tsconfig.json holds the language to them, and
  // these two rules the browser's interfaces and the styles.
  { files: ["**/*.js"], ...compat.configs["flat/recommended"] },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: { "css/use-baseline": ["error", { available: 2022, ...LATER_STYLES }] },
  },
  { files: ["**/*.js"], ...js.configs.recommended },
  {
    files: ["**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      // Names and comments must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
