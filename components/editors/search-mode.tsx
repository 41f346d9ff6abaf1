import type { ReactNode } from "react";
import { below, ROOT } from "@/lib/edit/typed-path.ts";
import { Anchor } from "../fields/anchor.tsx";
import { CheckField } from "../fields/choice-fields.tsx";

const path = below(ROOT, "server", "searchMode");

export const SEARCH_MODE_HINT =
  "List at most four tools, which search, describe and call the rest.";

export function SearchMode(): ReactNode {
  return (
    <Anchor path={path}>
      <CheckField optional path={path} label="Search mode" hint={SEARCH_MODE_HINT} />
    </Anchor>
  );
}
