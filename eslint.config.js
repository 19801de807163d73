import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/*", "!src/", "!src/deckwright/", "!src/deckwright/{table,studio,games}/**"] },
  js.configs.recommended,
  {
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
