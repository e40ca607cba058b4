"use strict";
const MORE_ROWS = 200;
const collator = new Intl.Collator("en", { numeric: true });
const fold = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/ø/g, "o").replace(/[\p{M}'’.]/gu, "");

// Each column has its cells' text and, if it holds numbers, their values as keys.
function enliven(section) {
  const columns = JSON.parse(section.querySelector("script").textContent);
  const headers = [...section.querySelectorAll("th")];
  const [search, minutes] = section.querySelectorAll("input");
  const [body, count, more] = ["tbody", "output", ".more"].map((part) => section.querySelector(part));
  const seconds = columns.find((column) => column.name === "toi_seconds")?.keys;
  const order = (columns[0]?.text ?? []).map((_, row) => row);
  const searched = columns.filter((column) => !column.keys);
  const firstRows = body.rows.length;
  let limit = firstRows;
  let haystack;

  function matching() {
    const words = fold(search.value).split(/\s+/).filter(Boolean);
    const least = seconds ? 60 * minutes.value : 0;
    if (words.length) haystack ??= order.map((_, row) => fold(searched.map((one) => one.text[row]).join(" ")));
    return order.filter(
      (row) => (!least || seconds[row] >= least) && words.every((word) => haystack[row].includes(word)),
    );
  }

  function show() {
    const rows = matching();
    body.replaceChildren();
    for (const row of rows.slice(0, limit)) {
      const line = body.insertRow();
      columns.forEach((column, place) =>
        Object.assign(line.insertCell(), { textContent: column.text[row], className: headers[place].className }),
      );
    }
    count.value = `${body.rows.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")} rows`;
    more.hidden = rows.length <= limit;
  }

  function sortBy(place) {
    const { keys, text } = columns[place];
    const before = headers[place].getAttribute("aria-sort");
    const descending = before ? before === "ascending" : Boolean(keys);
    const unknown = (row) => (keys ? keys[row] === null : text[row] === "");
    const compare = (a, b) => (keys ? keys[a] - keys[b] : collator.compare(text[a], text[b]));
    order.sort((a, b) => unknown(a) - unknown(b) || (descending ? compare(b, a) : compare(a, b)));
    headers.forEach((header) => header.removeAttribute("aria-sort"));
    headers[place].setAttribute("aria-sort", descending ? "descending" : "ascending");
    show();
  }

  headers.forEach((header, place) => header.addEventListener("click", () => sortBy(place)));
  section.querySelectorAll("label").forEach((label) => (label.hidden = order.length <= 10));
  section.addEventListener("input", () => {
    limit = firstRows;
    show();
  });
  more.addEventListener("click", () => {
    limit += MORE_ROWS;
    show();
  });
  show();
}

document.querySelectorAll("section.table").forEach(enliven);

const theme = document.getElementById("theme");
let dark = matchMedia("(prefers-color-scheme: dark)").matches;
theme.hidden = false;
theme.addEventListener("click", () => {
  dark = !dark;
  document.documentElement.style.colorScheme = dark ? "dark" : "light";
});
