// embed.html: one figure, whose attributes are in the page's query and whose link is its address.

const PASSED_ON = ["plots", "controls", "hide", "autoplay", "theme"];

export function fillFrame(): void {
  const query = new URLSearchParams(location.search);
  const figure = document.createElement("cwnd-lab");
  for (const name of PASSED_ON) {
    const value = query.get(name);
    if (value !== null) figure.setAttribute(name, value);
  }
  const follow = (): void => figure.setAttribute("src", location.hash || "#");
  follow();
  addEventListener("hashchange", follow);
  document.body.append(figure);
}
