// Ties the parts together: the address, the filters, the keyboard and the theme.

const familiesById = new Map(families.map((family) => [family.id, family]));
const main = document.querySelector("main");
const pageTitle = document.title;

function applyFilters() {
  filterList(places.has(filters.path.value));
  drawMap();
}

/** The address is a family's id, jscpd's `FORMAT-clones`, or anything else for the overview. */
function route() {
  const target = location.hash.slice(1);
  const family = familiesById.get(target) ?? null;
  const format = [...filters.format.options].find(({ value }) => target === `${encodeURIComponent(value)}-clones`);
  if (format) {
    filters.format.value = format.value;
    applyFilters();
  }
  byId("notice").hidden = Boolean(family) || !/^[0-9a-f]{12}$/.test(target);
  byId("notice").textContent = `This report has no family ${target}. Its code may have been merged or changed.`;
  byId("summary").hidden = Boolean(family);
  byId("family").hidden = !family;
  document.title = family ? `${visible(titleOf(family))} · ${pageTitle}` : pageTitle;
  if (!family) document.body.classList.remove("widened");
  selectInList(family);
  if (family) showFamily(family);
  main.scrollTop = 0;
}

/** Stepping through the list leaves one entry in the browser's history, not one for each family. */
function go(target) {
  history[selected && target !== "overview" ? "replaceState" : "pushState"](null, "", `#${target}`);
  route();
}

function stepFamily(step) {
  const family = listed[clamp(listed.indexOf(selected) + step, 0, listed.length - 1)];
  if (family) go(family.id);
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

const KEYS = {
  j: () => stepFamily(1),
  k: () => stepFamily(-1),
  "]": () => selected && stepCopy(1),
  "[": () => selected && stepCopy(-1),
  n: () => selected && stepDifference(1),
  p: () => selected && stepDifference(-1),
  "/": () => {
    document.body.classList.remove("widened");
    filters.search.select();
  },
  w: () => selected && switchWidth(),
  o: () => go("overview"),
  t: switchTheme,
  "?": () => byId("keys").showModal(),
};
const LIST_KEYS = {
  ArrowDown: KEYS.j,
  ArrowUp: KEYS.k,
  PageDown: () => stepFamily(10),
  PageUp: () => stepFamily(-10),
  Home: () => stepFamily(-Infinity),
  End: () => stepFamily(Infinity),
  Enter: () => main.focus(),
};
const FIELD_KEYS = {
  Enter: () => {
    list.focus();
    stepFamily(-Infinity);
  },
};

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  // Many keyboards need AltGr, which can arrive as Ctrl and Alt, for brackets.
  if (event.metaKey || (event.ctrlKey && !event.altKey) || event.isComposing || byId("keys").open) return;
  const isTyping = target.matches("input[type=search]");
  const action = isTyping ? FIELD_KEYS[key] : (target === list && LIST_KEYS[key]) || KEYS[key];
  if (action && !target.matches("select")) {
    event.preventDefault();
    action();
  }
});

byId("filters").addEventListener("input", applyFilters);
byId("clear").addEventListener("click", () => {
  byId("filters").reset();
  applyFilters();
  if (!selected) go("overview");
  list.focus();
});
byId("where").addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  filters.path.value = button.value;
  applyFilters();
  // The button is gone, and the focus must not fall back to the top of the page.
  byId("where").querySelector("[aria-current], .tile").focus();
});
byId("theme").addEventListener("click", switchTheme);
byId("show-keys").addEventListener("click", KEYS["?"]);
addEventListener("hashchange", route);

byId("family-count").textContent = `in ${counted(families.length, "family", "families")}`;
applyFilters();
route();
