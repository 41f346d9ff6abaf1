import { CircleX, Download, LoaderCircle, Monitor, Moon, Redo2, Sun, Undo2 } from "lucide-react";
import { type ReactNode, useTransition } from "react";
import { useCompilation } from "@/lib/store/compilation.ts";
import { downloadZip } from "@/lib/store/files.ts";
import { redo, undo, useProject } from "@/lib/store/project.ts";
import { chooseTheme, useIsDark, useTheme } from "@/lib/store/theme.ts";
import { useView } from "@/lib/store/view.ts";
import { ImportButton } from "../import/import-button.tsx";
import { IconButton } from "../ui/icon-button.tsx";
import { Menu } from "../ui/menu.tsx";
import { ProjectMenu } from "./project-menu.tsx";
import { shortcut } from "./shortcuts.ts";

export function TopBar({ ready }: { ready: boolean }): ReactNode {
  return (
    <header className="flex h-13 shrink-0 items-center gap-1 border-b px-3 sm:gap-2 sm:px-4">
      <img src="icon.svg" alt="" className="size-6 max-sm:hidden" />
      <h1 className="shrink-0 text-[0.875rem] font-semibold tracking-tight max-md:sr-only">
        MCP Server Generator
      </h1>
      {ready && (
        <>
          <span aria-hidden className="ml-2 h-4 w-px rotate-12 bg-edge max-md:hidden" />
          <ProjectMenu />
          <div className="ml-auto flex">
            <History />
            <ThemeMenu />
          </div>
          <LeftOut />
          <ImportButton />
          <DownloadButton />
        </>
      )}
    </header>
  );
}

function History(): ReactNode {
  const canUndo = useProject(({ past }) => past.length > 0);
  const canRedo = useProject(({ future }) => future.length > 0);
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        shortcut={shortcut("Z")}
        disabled={!canUndo}
        onClick={undo}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        shortcut={shortcut("Z", true)}
        disabled={!canRedo}
        onClick={redo}
      />
    </>
  );
}

const themes = [
  { theme: "system", label: "System", icon: Monitor },
  { theme: "light", label: "Light", icon: Sun },
  { theme: "dark", label: "Dark", icon: Moon },
] as const;

function ThemeMenu(): ReactNode {
  const chosen = useTheme(({ theme }) => theme);
  const actions = themes.map(({ theme, ...action }) => ({
    ...action,
    checked: theme === chosen,
    run: () => chooseTheme(theme),
  }));
  return (
    <Menu actions={actions}>
      <IconButton icon={useIsDark() ? Moon : Sun} label="Theme" />
    </Menu>
  );
}

function LeftOut(): ReactNode {
  const leftOut = useCompilation(({ compilation }) => compilation?.leftOut);
  if (!leftOut?.length) return null;
  const names = leftOut.slice(0, 10).map(({ name, reason }) => `${name}: ${reason}`);
  return (
    <button
      type="button"
      className="button border-transparent bg-danger-soft text-danger shadow-none max-sm:px-1.5 max-sm:text-xs"
      title={["Not in the download until fixed:", ...names].join("\n")}
      onClick={() => useView.setState({ problemsOpen: true })}
    >
      <CircleX className="size-3.5 max-sm:hidden" />
      {leftOut.length} left out
    </button>
  );
}

function DownloadButton(): ReactNode {
  const [busy, startDownload] = useTransition();
  return (
    <button
      type="button"
      className="button button-primary"
      aria-busy={busy}
      onClick={() => busy || startDownload(downloadZip)}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : <Download />}
      Download
    </button>
  );
}
