export { OpenSheet } from "./OpenSheet.tsx";
export { Share } from "./ShareSheet.tsx";
