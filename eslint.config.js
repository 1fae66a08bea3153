import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/", "extension/viewer/pdfjs/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.webextensions } },
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 300],
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"].map((property) => ({
          property,
          message: "Text from pages and dictionaries stays text. Build elements with h().",
        })),
      ],
    },
  },
];
