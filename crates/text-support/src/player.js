let shown = 0;
let timer = null;

function show(step) {
  shown = Math.max(0, Math.min(step, last));
  byId("seek").value = shown;
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", shown === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", shown === last);
  draw(shown);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play(step) {
  show(step);
  if (shown === last) return pause();
  byId("play").textContent = "Pause";
  timer = setTimeout(() => play(shown + 1), Number(byId("speed").value));
}

function go(step) {
  pause();
  show(step);
}

const actions = {
  first: () => go(0),
  back: () => go(shown - 1),
  play: () => (timer === null ? play(shown === last ? 0 : shown + 1) : pause()),
  next: () => go(shown + 1),
  last: () => go(last),
};
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("seek").addEventListener("input", (event) => go(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const taken = event.altKey || event.ctrlKey || event.metaKey || event.target === byId("speed");
  if (taken || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  actions[keys[event.key]]();
});
// Some browsers would also press the focused button when Space comes up.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
show(0);
