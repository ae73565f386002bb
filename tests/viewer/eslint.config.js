import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 120] } },
  { files: ["formats/**", "cli/**", "tests/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["cli/web/page/{worker,rehearsal}.js"], languageOptions: { globals: globals.worker, sourceType: "script" } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
