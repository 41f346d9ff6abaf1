import { field, reads, starter, text } from "./parts.ts";

// The code below is the starter's content, as a person would type it into the form.

const pages = `export type Page = { slug: string; title: string; text: string };

// Sample pages. Replace them with your own.
export const pages: Page[] = [
  {
    slug: "getting-started",
    title: "Getting started",
    text: "Clone the repository and run make setup.\\n\\nRun make test before you open a pull request.",
  },
  {
    slug: "releases",
    title: "Releases",
    text: "A release goes out every Tuesday.\\n\\nTo roll back a release, deploy the previous tag.",
  },
  {
    slug: "on-call",
    title: "On call",
    text: "Answer an alert within 15 minutes.\\n\\nIf a release caused it, roll back first and investigate later.",
  },
];

export function markdownOf(slug: string): string {
  const page = pages.find((each) => each.slug === slug);
  if (!page) throw new Error(\`No page "\${slug}". Find its slug with docs_search.\`);
  return \`# \${page.title}\\n\\n\${page.text}\\n\`;
}
`;

const search = `import type { Input, Output } from "../../tools/docs_search.js";
import { pages } from "../shared/pages.js";

export default function docsSearch({ query, limit }: Input): Output {
  const words = query.toLowerCase().match(/[\\p{L}\\p{N}]+/gu) ?? [];
  const score = (text: string) => words.filter((word) => text.toLowerCase().includes(word)).length;

  // One paragraph a page, so that a search does not fill the model's context.
  const matches = pages
    .map(({ slug, title, text }) => {
      const [excerpt = ""] = text.split("\\n\\n").sort((a, b) => score(b) - score(a));
      return { slug, title, excerpt, points: 2 * score(title) + score(text) };
    })
    .filter(({ points }) => points > 0)
    .sort((a, b) => b.points - a.points)
    .slice(0, limit)
    .map(({ slug, title, excerpt }) => ({ slug, title, excerpt }));
  return { matches };
}
`;

const read = `import type { Input } from "../../tools/docs_read.js";
import { markdownOf } from "../shared/pages.js";

export default function docsRead({ slug }: Input): string {
  return markdownOf(slug);
}
`;

const readPage = `import type { Variables } from "../../resources/page.js";
import { markdownOf } from "../shared/pages.js";

export default function page({ slug }: Variables): string {
  return markdownOf(slug);
}
`;

const listPages = `import type { ListedResource } from "../../runtime/context.js";
import { pages } from "../shared/pages.js";

export default function listPages(): ListedResource[] {
  return pages.map(({ slug, title }) => ({
    uri: \`docs://pages/\${encodeURIComponent(slug)}\`,
    name: title,
  }));
}
`;

const slug = text("slug", "The page's slug, for example releases.");

const matches = field("matches", {
  type: "array",
  description: "The pages found, best first.",
  items: {
    type: "object",
    fields: [slug, text("title", "The page's title."), text("excerpt", "Its closest paragraph.")],
  },
});

export const docsStarter = starter(
  {
    name: "docs-mcp-server",
    description: "Search and read a team's handbook.",
    instructions:
      "Search first, and read a page only when its excerpt is not enough. Name the page that an answer comes from.",
  },
  {
    tools: [
      {
        id: "search",
        name: "docs_search",
        title: "Search the handbook",
        description:
          "Search the handbook by keywords. Returns the best pages, each with its slug and one paragraph. Do not use it to get a whole page; use docs_read for that.",
        annotations: reads(false),
        input: {
          type: "object",
          fields: [
            text("query", "A few keywords, for example release."),
            field("limit", {
              type: "integer",
              description: "The most pages to return.",
              minimum: 1,
              maximum: 20,
              default: 5,
            }),
          ],
        },
        output: { type: "object", fields: [matches] },
        behaviour: "code",
        code: search,
      },
      {
        id: "read",
        name: "docs_read",
        title: "Read a page",
        description:
          "Read one page in full. Returns its Markdown. Do not use it with a guessed slug; get one from docs_search.",
        annotations: reads(false),
        input: { type: "object", fields: [slug] },
        behaviour: "code",
        code: read,
      },
    ],
    resources: [
      {
        id: "page",
        name: "page",
        title: "Handbook page",
        description: "One page of the handbook, for a person to attach to a conversation.",
        uri: "docs://pages/{slug}",
        mimeType: "text/markdown",
        behaviour: "code",
        code: readPage,
        browsable: true,
        listCode: listPages,
      },
    ],
    modules: [{ id: "pages", name: "pages", code: pages }],
  },
);
