import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const NODE = { URL: false, WebAssembly: false, console: false, process: false };

export default defineConfig(
  { ignores: ["dist", "src/native.g.ts", "eslint.config.js"] },
  js.configs.recommended,
  { files: ["tests/*"], languageOptions: { globals: NODE } },
  {
    files: ["**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
