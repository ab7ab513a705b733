import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", ".ci/node_modules/"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["static/sw.js"], languageOptions: { globals: globals.serviceworker } },
];
