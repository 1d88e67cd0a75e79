/** The path of a script for `new Worker`, made by `scripts/worker-files.mjs`. */
declare module '*?worker-file' {
  const file: string;
  export default file;
}
