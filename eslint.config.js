import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { files: ["*.js", "tests/**"], languageOptions: { globals: globals.node } },
  { files: ["server/web/**", "tests/web/**"], languageOptions: { globals: globals.browser } },
];
