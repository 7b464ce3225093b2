import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // What site_builder/pages/assets.py could not join or minify.
      "no-restricted-syntax": [
        "error",
        { selector: "TemplateLiteral TemplateLiteral", message: "The minifier would garble this." },
        { selector: "ImportDefaultSpecifier, ImportNamespaceSpecifier", message: "Import by name." },
      ],
    },
  },
];
