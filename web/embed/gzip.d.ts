/** See scripts/vite/classic-chunks.ts. */
declare module "*?gzip" {
  const base64: string;
  export default base64;
}
