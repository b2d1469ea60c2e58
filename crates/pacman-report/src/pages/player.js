"use strict";
// The rules are not played here. Each state comes ready, and this only draws it.
const byId = (id) => document.getElementById(id);
const { floor, pill, states } = JSON.parse(byId("game").textContent);
const last = states.length - 1;
const TRAIL = 30;
const firstVisit = floor.map(() => Infinity);
states.forEach(({ pacman }, turn) => (firstVisit[pacman] = Math.min(firstVisit[pacman], turn)));
let shown = 0;
let timer = null;

const middle = (square) => floor[square].map((at) => at + 0.5).join(" ");
const place = (id, square) => byId(id).setAttribute("transform", `translate(${floor[square]})`);

function show(turn) {
  shown = Math.max(0, Math.min(turn, last));
  const state = states[shown];
  const dots = floor.map((_, square) => (firstVisit[square] > shown ? `M${middle(square)}h0` : ""));
  byId("dots").setAttribute("d", dots.join(""));
  const trail = states.slice(Math.max(0, shown - TRAIL), shown + 1);
  byId("trail").setAttribute("d", `M${trail.map(({ pacman }) => middle(pacman)).join("L")}`);
  place("pacman", state.pacman);
  place("ghost", state.ghost);
  byId("ghost").setAttribute("fill", state.power > 0 ? "#7fdcff" : "#f06cc0");
  byId("pill").style.display = state.pill ? "" : "none";
  byId("turn").textContent = `${shown} of ${last}${state.events}`;
  for (const id of ["score", "power", "move", "reply"]) byId(id).textContent = state[id];
  byId("seek").value = shown;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play(turn) {
  show(turn);
  if (shown === last) return pause();
  byId("play").textContent = "Pause";
  timer = setTimeout(() => play(shown + 1), Number(byId("speed").value));
}

function go(turn) {
  pause();
  show(turn);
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
if (pill !== null) place("pill", pill);
show(0);
