/** A whole number with commas: "1,200". toLocaleString takes a tenth of a short command to start. */
export const figure = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 tool", "1,200 tools". */
export const counted = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
