import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["vendor/bundle.js"] },
  js.configs.recommended,
  {
    // The page's scripts are joined into one, so they share a scope.
    files: ["*.js"],
    ignores: ["eslint.config.js"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, vendor: "readonly" } },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names from users' files must stay text.",
        })),
      ],
    },
  },
];
