const cars = [...document.querySelectorAll(".car")];
const moves = [...document.querySelectorAll("#moves button")];
const shifts = cars.map(() => ({ x: 0, y: 0 }));
let made = 0;

function slide(move, sign) {
  const { car, x = 0, y = 0 } = move.dataset;
  shifts[car].x += sign * x;
  shifts[car].y += sign * y;
}

// Shows the board after `count` moves.
function draw(count) {
  document.body.style.setProperty("--slide", `${byId("speed").value / 2}ms`);
  moves[made - 1]?.removeAttribute("aria-current");
  while (made < count) slide(moves[made++], 1);
  while (made > count) slide(moves[--made], -1);

  const current = moves[made - 1];
  const atEnd = made === moves.length;
  current?.setAttribute("aria-current", "step");
  cars.forEach((car, index) => {
    car.style.transform = `translate(${shifts[index].x}px, ${shifts[index].y}px)`;
    car.classList.toggle("moved", current?.dataset.car === String(index));
    car.classList.toggle("stuck", atEnd && byId("fault")?.dataset.car === String(index));
  });
  const solved = atEnd && byId("status").dataset.solved === "true";
  byId("status").textContent = `Move ${made} of ${moves.length}${solved ? ": solved" : ""}`;
  byId("moves").scrollTop = (current?.offsetTop ?? 0) - byId("moves").clientHeight / 2;
}

moves.forEach((move, index) => move.addEventListener("click", () => go(index + 1)));
