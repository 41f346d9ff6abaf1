/** A note that holds one of these says that a result is not whole. Views look for them. */
export const PARTIAL = {
  cut: "Cut to fit:",
  paged: "more may follow",
  stream: "The stream had not ended",
  errors: "The data is partial",
};
