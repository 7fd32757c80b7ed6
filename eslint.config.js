import js from "@eslint/js";
import ts from "typescript-eslint";

export default ts.config(
  { ignores: ["dist", "target", "test-results", "eslint.config.js"] },
  js.configs.recommended,
  ts.configs.strictTypeChecked,
  // The type checker knows which globals each file has.
  { languageOptions: { parserOptions: { projectService: true } }, rules: { "no-undef": "off" } },
);
