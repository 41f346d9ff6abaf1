/** What the suite asks for and a generated server does not do. docs/production.md gives the same list. */
export type Exemption = {
  /** Scenarios, or single checks of one that otherwise passes. */
  names: string[];
  needsSession?: boolean;
};

const inputRequired = (...names: string[]): string[] =>
  names.map((name) => `input-required-result-${name}`);

export const exemptions: Exemption[] = [
  // A handler cannot ask for sampling or roots.
  {
    names: [
      "tools-call-sampling",
      "sep-2575-server-rejects-undeclared-capability",
      ...inputRequired(
        "basic-sampling",
        "basic-list-roots",
        "multiple-input-requests",
        "capability-check",
      ),
    ],
  },
  // The only form is the confirmation of a tool, and these expect forms of their own.
  {
    names: [
      "tools-call-elicitation",
      "elicitation-sep1034-defaults",
      "elicitation-sep1330-enums",
      ...inputRequired(
        "basic-elicitation",
        "ignore-extra-params",
        "multi-round",
        "non-tool-request",
      ),
    ],
  },
  // Confirming sends no requestState.
  {
    names: inputRequired("request-state", "tampered-state"),
  },
  // The 2025 revision needs a session for these.
  {
    names: [
      "tools-call-with-logging",
      "resources-subscribe",
      "resources-unsubscribe",
      "server-sse-multiple-streams",
    ],
    needsSession: true,
  },
];
