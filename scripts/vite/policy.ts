/** A page's Content-Security-Policy, given where its own script and files come from. */
export function policy(sources: { script: string; files: string }): string {
  return [
    `default-src ${sources.files}`,
    `script-src ${sources.script} 'wasm-unsafe-eval'`,
    "worker-src 'self' blob:",
    // A link may name a scenario file: see web/sim/hosted-file.ts.
    `connect-src ${sources.files} https: http://localhost:* http://127.0.0.1:*`,
    // React Aria adds a style sheet of its own for touch handling.
    "style-src 'self' 'unsafe-inline'",
    "base-uri 'none'",
  ].join("; ");
}

export const SITE_POLICY = policy({ script: "'self'", files: "'self'" });

function policyTag(content: string): string {
  return `<meta http-equiv="Content-Security-Policy" content="${content}">`;
}

/** It must come before whatever it governs, and after the encoding. */
export function withPolicy(html: string, content: string): string {
  return html.replace(
    '<meta charset="utf-8">',
    (charset) => `${charset}\n    ${policyTag(content)}`,
  );
}
