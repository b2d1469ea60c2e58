// The button that switches between light and dark. Until it is used, the system decides.

import { recall, remember } from "./core/storage";

const system = matchMedia("(prefers-color-scheme: dark)");
const toggle = document.getElementById("theme") as HTMLButtonElement;

function show(
  theme = recall("localStorage", "theme") ?? (system.matches ? "dark" : "light"),
): void {
  document.documentElement.dataset.theme = theme;
  toggle.ariaPressed = String(theme === "dark");
}

toggle.onclick = () => {
  const theme = toggle.ariaPressed === "true" ? "light" : "dark";
  remember("localStorage", "theme", theme);
  show(theme);
};
system.onchange = () => show();
show();
