/** Bytecode suits only the Node that made it, and V8's own check does not tell every two apart. */
export const bytecodePath = (script: string): string =>
  `${script}.${process.version}-${process.platform}-${process.arch}.cache`;
