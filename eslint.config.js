import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // `export` writes these one after another into a page, so they are scripts and not modules.
  { files: ["web/*.js"], ignores: ["web/worker.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["web/worker.js"], languageOptions: { sourceType: "script", globals: globals.worker } },
  { files: ["tests/page/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser, tilewright: "readonly" } } },
];
