import type { editor } from "monaco-editor/editor";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { Position } from "@/lib/source/position.ts";
import { useProject } from "@/lib/store/project.ts";
import { useIsDark } from "@/lib/store/screen/theme.ts";
import { forgetWantedLine } from "@/lib/store/screen/wanted-line.ts";
import { editsBetween, endOfChange } from "./text-edits.ts";
import { type CheckedFile, createCheckedModel } from "./type-check.ts";
import { CODE_FONT, useMonaco } from "./use-monaco.ts";

type Props = {
  label: string;
  language: string;
  value: string;
  /** With it, the code's types are checked. */
  file?: CheckedFile;
  /** Where the cursor is to go. */
  wanted?: Position;
  /** Without it the text is read-only. */
  onChange?: (text: string) => void;
  onCreate?: (created: editor.IStandaloneCodeEditor) => void;
};

export const EDITOR_OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  fontFamily: CODE_FONT.family,
  fontSize: CODE_FONT.size,
  lineHeight: CODE_FONT.line,
  tabSize: 2,
  padding: { top: 12, bottom: 12 },
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  guides: { indentation: false },
  // Only under this key does it reach the model, and outlast a change of options.
  ["bracketPairColorization.enabled" as string]: false,
  unicodeHighlight: { ambiguousCharacters: false },
  scrollbar: {
    alwaysConsumeMouseWheel: false,
    useShadows: false,
    verticalScrollbarSize: 8,
    horizontalScrollbarSize: 8,
  },
  wordWrap: "on",
  wrappingIndent: "indent",
  folding: false,
  lineNumbersMinChars: 4,
  lineDecorationsWidth: 14,
  overviewRulerLanes: 0,
  renderLineHighlight: "none",
  renderFinalNewline: "on",
  scrollBeyondLastLine: false,
  fixedOverflowWidgets: true,
  // Each of these would work on every change of the text, and has nothing to show here.
  occurrencesHighlight: "off",
  colorDecorators: false,
  codeLens: false,
  inlayHints: { enabled: "off" },
  // A plain textarea, which every assistive technology and input tool knows.
  editContext: false,
};

const READING_OPTIONS: editor.IStandaloneEditorConstructionOptions = { matchBrackets: "never" };

const WRITING_OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  renderLineHighlight: "all",
  renderLineHighlightOnlyWhenFocus: true,
};

const PAUSE_MS = 200;

function showText(shown: editor.IStandaloneCodeEditor, text: string, readOnly: boolean): void {
  const model = shown.getModel();
  const old = model?.getValue() ?? text;
  if (!model || old === text) return;
  const [position, lines] = [shown.saveViewState(), model.getLineCount()];
  // Only setValue also clears an editor's own undo history, which no longer fits its text.
  if (readOnly) model.applyEdits(editsBetween(model.getLinesContent(), text));
  else model.setValue(text);
  // Edits within lines leave the view where it is.
  if (!readOnly || model.getLineCount() !== lines) shown.restoreViewState(position);
  if (!readOnly && shown.hasTextFocus()) {
    const changed = model.getPositionAt(endOfChange(old, text));
    shown.setPosition(changed);
    shown.revealPosition(changed);
  }
}

function moveCursor(shown: editor.IStandaloneCodeEditor, { line, column }: Position): void {
  const position = { lineNumber: line, column };
  shown.layout();
  shown.focus();
  shown.setPosition(position);
  shown.revealPositionInCenterIfOutsideViewport(position);
  shown.render();
  // Monaco keeps its textarea at the cursor, and the form around it scrolls too.
  document.activeElement?.scrollIntoView({ block: "center" });
}

/** An editable one grows with its text; a read-only one fills its parent. */
export function CodeEditor(props: Props): ReactNode {
  const { label, language, value, file, wanted, onChange, onCreate } = props;
  const monaco = useMonaco();
  const theme = useIsDark() ? "dark" : "light";
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<editor.IStandaloneCodeEditor>(undefined);
  // About right from the start, or it would push a field that was just scrolled to out of view.
  const [height, setHeight] = useState(() => (value.split("\n").length + 1) * CODE_FONT.line);
  const [isTyping, setTyping] = useState(false);
  const readOnly = !onChange;

  const initial = useEffectEvent(() => ({ value, theme, language, file, ariaLabel: label }));
  const changed = useEffectEvent((text: string) => onChange?.(text));
  const announce = useEffectEvent((created: editor.IStandaloneCodeEditor) => onCreate?.(created));

  useEffect(() => {
    if (!monaco || !host.current) return;
    const { file: source, ...options } = initial();
    const checked = source && createCheckedModel(monaco, options.value, source, host.current);
    const created = monaco.editor.create(host.current, {
      ...EDITOR_OPTIONS,
      ...(readOnly ? READING_OPTIONS : WRITING_OPTIONS),
      ...options,
      ...(checked && { model: checked.model, occurrencesHighlight: "singleFile" }),
      readOnly,
      domReadOnly: readOnly,
      tabFocusMode: readOnly,
    });
    view.current = created;
    announce(created);
    // Restoring a view colours its lines at once, where Monaco would wait for an idle moment.
    created.restoreViewState(created.saveViewState());
    created.onDidChangeModelContent(({ isFlush }) => isFlush || changed(created.getValue()));
    if (!readOnly) {
      created.onDidContentSizeChange(({ contentHeight }) => setHeight(contentHeight));
      created.onDidChangeModelContent(({ isFlush }) => isFlush || setTyping(true));
      created.onDidBlurEditorWidget(() => setTyping(false));
      // Tab indents, so Escape is the keyboard's way out.
      created.onKeyDown(({ browserEvent: { key } }) => {
        if (key !== "Tab" && key !== "Shift") {
          created.updateOptions({ tabFocusMode: key === "Escape" });
        }
      });
    }
    // It was revealed while Monaco was still loading.
    if (document.activeElement === host.current.closest("[data-path]")) created.focus();
    return () => {
      created.dispose();
      checked?.release();
    };
  }, [monaco, readOnly]);

  // Undo is the project's, as an editor's own history would end when its item is left.
  useEffect(() => useProject.subscribe(({ typing }) => typing ?? setTyping(false)), []);

  useEffect(() => monaco?.editor.setTheme(theme), [monaco, theme]);

  useEffect(() => {
    const shown = view.current;
    // While someone types here, the value trails their text.
    if (!shown || isTyping) return;
    const show = (): void => showText(shown, value, readOnly);
    if (readOnly || shown.hasWidgetFocus()) return show();
    // Typing a name elsewhere rewrites this code, which Monaco would then draw whole for each key.
    const timer = setTimeout(show, PAUSE_MS);
    const focusing = shown.onDidFocusEditorText(() => {
      clearTimeout(timer);
      show();
    });
    return () => {
      clearTimeout(timer);
      focusing.dispose();
    };
  }, [value, isTyping, readOnly]);

  useEffect(() => {
    if (!wanted || !monaco) return;
    // By then the editor has its height, and can tell what is in view.
    const frame = requestAnimationFrame(() => {
      if (view.current) moveCursor(view.current, wanted);
      forgetWantedLine();
    });
    return () => cancelAnimationFrame(frame);
  }, [wanted, monaco]);

  return (
    <div
      className={`relative bg-panel ${readOnly ? "h-full" : "max-h-[70vh] min-h-36"}`}
      style={readOnly ? undefined : { height }}
    >
      <div ref={host} className="absolute inset-0" />
      {!monaco && (
        <pre className="absolute inset-0 overflow-hidden py-3 pl-[43px] font-mono text-xs leading-5 whitespace-pre-wrap text-muted">
          {value.slice(0, 4000)}
        </pre>
      )}
    </div>
  );
}
