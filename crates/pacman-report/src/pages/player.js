// The rules are not played here. Each state comes ready, and this only draws it.
const { floor, pill, states } = JSON.parse(byId("game").textContent);
const TRAIL = 30;
const firstVisit = floor.map(() => Infinity);
states.forEach(({ pacman }, turn) => (firstVisit[pacman] = Math.min(firstVisit[pacman], turn)));

const middle = (square) => floor[square].map((at) => at + 0.5).join(" ");
const place = (id, square) => byId(id).setAttribute("transform", `translate(${floor[square]})`);

function draw(shown) {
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
}

if (pill !== null) place("pill", pill);
