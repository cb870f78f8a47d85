import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        { property: "innerHTML", message: "Words and names must stay text: use el()." },
        { property: "toUpperCase", message: "Wrong for Turkish: use the pack's alphabet." },
      ],
    },
  },
  { files: ["runtime/**"], languageOptions: { globals: globals.browser } },
  { files: ["levelgen/**/page/**"], languageOptions: { globals: globals.browser } },
  { files: ["runtime/sw.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["**/app_template/src/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/app_template/{*.js,scripts/*.mjs}"], languageOptions: { globals: globals.node } },
  { files: ["tests/js/**"], languageOptions: { globals: globals.node } },
];
