import { Play } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { compile } from "@/lib/compile.ts";
import { needsDownload, type Run } from "@/lib/playground/run.ts";
import {
  endSandboxes,
  resultOf,
  viewCalls,
  type ViewQuestion,
} from "@/lib/playground/view-calls.ts";
import type { HostedView } from "@/lib/playground/view-host.ts";
import type { Project } from "@/lib/project/types.ts";
import { openDraft } from "@/lib/store/saving/autosave.ts";
import { markOpenProject } from "@/lib/store/saving/projects.ts";
import { useIsDark } from "@/lib/store/screen/theme.ts";
import { isOwnView } from "@/lib/views/facts.ts";
import { loadLate } from "../ui/load-late.ts";
import { Note, Part, Switch } from "./parts.tsx";
import { Question } from "./question.tsx";

const themes = ["Light", "Dark"] as const;

const useViewHost = loadLate("The bridge for views", () => import("@/lib/playground/view-host.ts"));

type FrameProps = { html: string; isOwn: boolean; run: Run; theme: "light" | "dark" };

function Frame({ html, isOwn, run, theme }: FrameProps): ReactNode {
  const host = useViewHost();
  const container = useRef<HTMLDivElement>(null);
  const hosted = useRef<HostedView>(undefined);
  const [question, ask] = useState<ViewQuestion>();
  const [isSampled, setSampled] = useState(false);
  const [stuck, setStuck] = useState<string>();
  const [refused, setRefused] = useState<Run>();
  const [isUntrusted, setUntrusted] = useState(openDraft()?.isUntrusted);
  const asking = useRef<HTMLDivElement>(null);
  const firstTheme = useEffectEvent(() => theme);

  useEffect(() => {
    const result = resultOf(run);
    if (!host || !container.current || !result) return;
    const { callTool, close } = viewCalls(run, { ask, sampled: () => setSampled(true) });
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    function onStuck(): void {
      setStuck(html);
      endSandboxes();
    }
    const view = host.hostView(container.current, {
      html,
      context: { theme: firstTheme(), locale: navigator.language, timeZone },
      input: run.args,
      result: Promise.resolve(result),
      callTool,
      own: isOwn ? { isUntrusted, onStuck, onUnconfined: () => setRefused(run) } : undefined,
    });
    hosted.current = view;
    return () => {
      close();
      view.remove();
    };
  }, [host, html, isOwn, isUntrusted, run]);
  useEffect(() => hosted.current?.setContext({ theme }), [theme]);
  useEffect(() => {
    asking.current?.scrollIntoView({ block: "nearest" });
  }, [question]);

  function trust(): void {
    markOpenProject({ isUntrusted: false });
    setUntrusted(false);
  }

  // The question is above the frame, so that a view cannot move its buttons by changing its height.
  return (
    <>
      {question && (
        <div ref={asking} className="scroll-mt-16">
          <Question label="This call needs your consent" {...question} />
        </div>
      )}
      <div
        ref={container}
        className="card overflow-hidden empty:hidden"
        style={{ colorScheme: theme }}
      />
      {stuck === html && (
        <Note tone="warning">
          The view stopped answering, so it was ended and the server restarted. Look for an endless
          loop.
        </Note>
      )}
      {isUntrusted && refused === run && (
        <Note tone="warning" title="The view was not run.">
          It came in a link or a file, and here the browser cannot keep it from the network. A
          current Chrome can, on HTTPS or localhost, if it lets the site store data.
          <button type="button" className="button mt-2 flex" onClick={trust}>
            Trust this project and run it
          </button>
        </Note>
      )}
      {isSampled && (
        <Note tone="info">
          The view's own calls get the sample reply. No request left the page.
        </Note>
      )}
    </>
  );
}

/** The view of the tool that was run, as the design has it now. */
export function ToolView({ run, project }: { run: Run; project: Project }): ReactNode {
  const isDark = useIsDark();
  const [chosen, choose] = useState<(typeof themes)[number]>();
  const [allowed, allow] = useState<string>();
  const view = project.tools.find(({ id }) => id === run.subject.id)?.view;
  // The whole document, so that consent is for this very code and no other.
  const html = view && compile(project).viewOf(run.subject.id);
  const isOwn = isOwnView(view);
  if (!html || !run.end || needsDownload(run)) return null;
  const theme = chosen ?? (isDark ? "Dark" : "Light");
  return (
    <div className="border-b">
      <Part
        title="In the host"
        aside={
          <div className="flex items-center gap-1">
            {isOwn && allowed === html && (
              <button
                type="button"
                className="button button-quiet h-7 text-xs"
                onClick={() => allow(undefined)}
              >
                Stop the view
              </button>
            )}
            <Switch label="Theme of the view" value={theme} options={themes} onChange={choose} />
          </div>
        }
      >
        {isOwn && allowed !== html ? (
          <div className="card flex items-center justify-between gap-3 border-dashed border-edge p-3">
            <p className="text-xs text-muted">
              This view is code from the project. It runs in a sandbox, and gets the result.
            </p>
            <button type="button" className="button shrink-0" onClick={() => allow(html)}>
              <Play />
              Show the view
            </button>
          </div>
        ) : (
          <Frame html={html} isOwn={isOwn} run={run} theme={theme === "Dark" ? "dark" : "light"} />
        )}
      </Part>
    </div>
  );
}
