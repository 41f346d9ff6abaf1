/** Token colours, for Monaco and for code shown without it. */
export const tokenColours: Record<string, { light: string; dark: string }> = {
  keyword: { light: "#6339d1", dark: "#b7a6ff" },
  string: { light: "#0f7048", dark: "#82d6a8" },
  regexp: { light: "#0f7048", dark: "#82d6a8" },
  number: { light: "#a34a08", dark: "#f2b17a" },
  type: { light: "#0b62b0", dark: "#82c1fa" },
  comment: { light: "#686b79", dark: "#8d909e" },
  delimiter: { light: "#5f6270", dark: "#9da0ae" },
};

// Monaco cannot read CSS variables. These match the page's own colours.
export const editorColours = {
  "editor.background": { light: "#f9f9fb", dark: "#0f1013" },
  "editor.foreground": { light: "#1a1b22", dark: "#ececf1" },
  "editorLineNumber.foreground": { light: "#6d707e", dark: "#7e818f" },
  "editorLineNumber.activeForeground": { light: "#1a1b22", dark: "#ececf1" },
  "editor.selectionBackground": { light: "#dcd9fb", dark: "#332f66" },
  "scrollbarSlider.background": { light: "#d5d6de99", dark: "#36384299" },
  "editorWidget.background": { light: "#ffffff", dark: "#1b1c22" },
  "editorWidget.border": { light: "#d5d6de", dark: "#363842" },
  "editorSuggestWidget.selectedBackground": { light: "#5548e0", dark: "#332f66" },
  focusBorder: { light: "#5548e0", dark: "#6357e8" },
};
