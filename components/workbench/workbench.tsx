"use client";

import { type ReactNode, useEffect, useState } from "react";
import { start } from "@/lib/store/start.ts";
import { ImportTarget } from "../import/import-target.tsx";
import { Panes } from "./panes.tsx";
import { ProblemsBar } from "./problems-bar.tsx";
import { handleShortcut } from "./shortcuts.ts";
import { Toast } from "./toast.tsx";
import { TopBar } from "./top-bar.tsx";

export function Workbench(): ReactNode {
  // The form waits for the saved project, so that nobody types into one that is about to be replaced.
  const [ready, setReady] = useState(false);
  useEffect(() => {
    void start().then(() => setReady(true));
    addEventListener("keydown", handleShortcut);
    return () => removeEventListener("keydown", handleShortcut);
  }, []);

  return (
    <div className="flex h-dvh flex-col overflow-hidden">
      {ready && (
        <a href="#editor" className="button fixed -top-12 left-2 z-50 focus:top-2 max-lg:hidden">
          Skip to the editor
        </a>
      )}
      <TopBar ready={ready} />
      <main aria-busy={!ready} className="min-h-0 grow">
        {ready && <Panes />}
      </main>
      <ProblemsBar />
      {ready && <ImportTarget />}
      <Toast />
    </div>
  );
}
