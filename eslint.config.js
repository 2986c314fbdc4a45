// ESLint's recommended rules. The package that lists them, @eslint/js, is not part of ESLint.
const { builtinRules } = require("eslint/use-at-your-own-risk");

const recommended = [...builtinRules].filter(([, rule]) => rule.meta.docs.recommended);

module.exports = [
  { ignores: ["build/"] },
  {
    languageOptions: { sourceType: "script" },
    rules: {
      ...Object.fromEntries(recommended.map(([name]) => [name, "error"])),
      eqeqeq: "error",
      "no-eval": "error",
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
      // A folder's scripts share one scope, which tsc sees and ESLint does not.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
];
