// The theme's switch and the code's copy buttons. The pages read well without them.

(() => {
  /** The playground's own preferences, so that the two agree. See web/app/preferences.ts. */
  const KEY = "cwndlab";
  const COPIED_MS = 1500;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;

  function stored() {
    try {
      return JSON.parse(localStorage.getItem(KEY))?.state ?? {};
    } catch {
      return {};
    }
  }

  let chosen = stored().theme;
  const system = () => (prefersDark.matches ? "dark" : "light");

  function showTheme() {
    dataset.theme = chosen ?? system();
    for (const figure of document.querySelectorAll("cwnd-lab")) {
      figure.setAttribute("theme", dataset.theme);
    }
  }

  function switchTheme() {
    const other = dataset.theme === "dark" ? "light" : "dark";
    chosen = other === system() ? undefined : other;
    showTheme();
    localStorage.setItem(
      KEY,
      JSON.stringify({ state: { ...stored(), theme: chosen }, version: 1 }),
    );
  }

  async function copy(button) {
    await navigator.clipboard.writeText(button.parentElement.querySelector("code").textContent);
    button.classList.add("copied");
    setTimeout(() => button.classList.remove("copied"), COPIED_MS);
  }

  // Browsers offer the clipboard only to a secure page.
  if (navigator.clipboard) dataset.canCopy = "";
  showTheme();
  addEventListener("DOMContentLoaded", showTheme);
  prefersDark.addEventListener("change", showTheme);
  addEventListener("click", ({ target }) => {
    if (target.matches("button.theme")) switchTheme();
    if (target.matches("button.copy")) copy(target);
  });
})();
