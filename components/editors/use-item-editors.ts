import { useEffect } from "react";
import { create } from "zustand";
import { once } from "@/lib/memo.ts";
import { reportFailure } from "@/lib/store/notice.ts";
import type { itemEditors } from "./item-editors.ts";

const useLoaded = create<{ editors?: typeof itemEditors }>(() => ({}));

const load = once(() =>
  import("./item-editors.ts").then(
    (loaded) => useLoaded.setState({ editors: loaded.itemEditors }),
    (cause) => reportFailure("The editors did not load", cause),
  ),
);

/** The first screen shows the server's editor, so the others load after it. Undefined until then. */
export function useItemEditors(): typeof itemEditors | undefined {
  useEffect(() => void load(), []);
  return useLoaded(({ editors }) => editors);
}
