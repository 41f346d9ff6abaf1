import type { PromptArgument } from "../types.ts";
import { starter } from "./parts.ts";

// The handler below is the starter's content, as a person would type it into the form.

const explain = `import type { Arguments } from "../../prompts/explain.js";
import type { Message } from "../../runtime/context.js";

const styles = new Map([
  ["beginner", "Use no jargon, and give one everyday comparison."],
  ["expert", "Skip the basics, and dwell on the trade-offs."],
]);

export default function explain({ topic, level }: Arguments): Message[] {
  const style = styles.get(level ?? "") ?? "Keep it short, and give one example.";
  return [{ role: "user", content: \`Explain \${topic}. \${style}\` }];
}
`;

const argument = (
  name: string,
  description: string,
  more?: Partial<PromptArgument>,
): PromptArgument => ({
  id: name,
  name,
  description,
  required: true,
  ...more,
});

export const promptsStarter = starter(
  {
    name: "prompts-mcp-server",
    description: "A team's prompts for reviewing, committing and explaining code.",
    instructions: "This server has no tools. People pick its prompts, often as slash commands.",
  },
  {
    prompts: [
      {
        id: "review",
        name: "review-code",
        title: "Review code",
        description: "Review a piece of code with one concern in mind.",
        arguments: [
          argument("code", "The code or diff to review."),
          argument("focus", "What to look for.", {
            suggestions: ["correctness", "performance", "readability", "security"],
          }),
        ],
        behaviour: "messages",
        messages: [
          {
            id: "ask",
            role: "user",
            text: "Review this code for {{focus}}. List what you find, worst first, each with its line and a fix. If you find nothing, say so.\n\n{{code}}",
          },
        ],
      },
      {
        id: "commit",
        name: "write-commit",
        title: "Write a commit message",
        description:
          "Turn a change into a commit message in the team's style, shown by an example.",
        arguments: [argument("change", "A diff, or a few words on what changed and why.")],
        behaviour: "messages",
        messages: [
          {
            id: "example",
            role: "user",
            text: "Write a commit message for this change:\n\nuploads now try 3 times, mobile networks kept dropping them",
          },
          {
            id: "answer",
            role: "assistant",
            text: "Retry a failed upload\n\nMobile networks drop connections, so an upload now gets three tries.",
          },
          { id: "ask", role: "user", text: "Write one in the same style for this:\n\n{{change}}" },
        ],
      },
      {
        id: "explain",
        name: "explain",
        title: "Explain a topic",
        description: "Explain an idea at the level of whoever is asking.",
        arguments: [
          argument("topic", "What to explain, for example database indexes."),
          argument("level", "Who it is for.", {
            required: false,
            suggestions: ["beginner", "expert"],
          }),
        ],
        behaviour: "code",
        messages: [],
        code: explain,
      },
    ],
  },
);
