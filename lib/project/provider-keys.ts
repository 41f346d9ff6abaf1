/** JSON web tokens, and the prefixes that providers give their keys so that scanners find them. */
export const PROVIDER_KEY =
  /\beyJ[\w-]{8,}\.[\w-]{8,}(?:\.[\w-]+)?|\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|whsec_|ntn_|hf_|SG\.|AKIA|AIza|ya29\.)(?=[\w.-]*[\dA-Z])[\w.-]{12,}|\bbot\d+:[\w-]{20,}/;
