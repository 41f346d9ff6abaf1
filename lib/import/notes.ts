import type { Note } from "./types.ts";

/** One note for each message, since a description tends to repeat its habits. */
export function groupNotes(notes: readonly Note[]): Note[] {
  const groups = new Map<string, { first: Note; others: number }>();
  for (const note of notes) {
    const group = groups.get(note.message);
    if (group) group.others++;
    else groups.set(note.message, { first: note, others: 0 });
  }
  return [...groups.values()].map(({ first, others }) =>
    others > 0 ? { ...first, where: `${first.where} and ${others} more` } : first,
  );
}
