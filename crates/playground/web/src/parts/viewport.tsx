// A window on a drawing that may be too wide for it, which fits, pans and zooms.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "./cells";
import { Button } from "./fields";

const ZOOM_STEP = 1.4;
const MOST_SCALE = 4;
/** A drawing that has room to spare grows no more than this. */
const MOST_FITTED = 1.3;
/** A point that is followed stays this far inside the window. */
const CLEARANCE = 60;

interface Props {
  id: string;
  label: string;
  /** The drawing's own width and height. */
  size: [number, number];
  /** Below this scale its words are too small, so it is not shrunk further unless the user asks. */
  legible: number;
  /** The point to keep in view. The window goes to it again whenever `cause` changes. */
  focus: [number, number];
  cause?: unknown;
  children: ComponentChildren;
}

export function Viewport({
  id,
  label,
  size: [width, height],
  legible,
  focus: [x, y],
  cause,
  children,
}: Props) {
  const frame = useRef<HTMLElement>(null);
  const room = useSignal<[number, number]>([width, height]);
  const chosen = useSignal<number | "fit">();
  const whole = Math.min(room.value[0] / width, room.value[1] / height, MOST_FITTED);
  const scale = chosen.value === "fit" ? whole : (chosen.value ?? Math.max(whole, legible));
  const middle = useRef<[number, number] | undefined>(undefined);
  const lastScale = useRef(0);

  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    // The outer size does not change when a scroll bar comes or goes.
    const measure = (): void => {
      room.value = [element.offsetWidth - 4, element.offsetHeight - 4];
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element, { box: "border-box" });
    measure();
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    const [left, top] = middle.current ?? [x, y];
    const across = left * scale - element.scrollLeft;
    const down = top * scale - element.scrollTop;
    const isSeen = (at: number, length: number): boolean =>
      scale === lastScale.current && at > CLEARANCE && at < length - CLEARANCE;
    if (!isSeen(across, element.clientWidth))
      element.scrollLeft += across - element.clientWidth / 2;
    if (!isSeen(down, element.clientHeight)) element.scrollTop += down - element.clientHeight / 2;
    middle.current = undefined;
    lastScale.current = scale;
  }, [x, y, scale, cause]);

  /** What is in the middle stays there. */
  const zoom = (factor: number): void => {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame.current as HTMLElement;
    const next = clamp(scale * factor, whole, MOST_SCALE);
    if (next === scale) return;
    const along = (scrolled: number, seen: number, all: number): number =>
      Math.min((scrolled + seen / 2) / scale, scrolled ? all : all / 2);
    middle.current = [
      along(scrollLeft, clientWidth, width),
      along(scrollTop, clientHeight, height),
    ];
    chosen.value = next;
  };
  // Fingers and keys scroll the window by themselves, and a mouse drags it.
  const pan = ({ pointerType, buttons, movementX, movementY, target }: PointerEvent): void => {
    if (
      pointerType === "mouse" &&
      buttons === 1 &&
      (target as Element).matches("svg, svg *:not(input), img")
    ) {
      frame.current?.scrollBy(-movementX, -movementY);
    }
  };
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 300));
  };
  return (
    <div class="viewport">
      <section
        id={id}
        ref={frame}
        class="window"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls.
        tabIndex={0}
        aria-label={label}
        onPointerMove={pan}
        onWheel={onWheel}
      >
        <div style={{ width: `${width * scale}px`, height: `${height * scale}px` }}>{children}</div>
      </section>
      <div class="zoom" data-repeats>
        <Button label="Zoom out" act={() => zoom(1 / ZOOM_STEP)}>
          −
        </Button>
        <Button label="Zoom in" act={() => zoom(ZOOM_STEP)}>
          +
        </Button>
        <Button act={() => (chosen.value = "fit")}>Fit</Button>
      </div>
    </div>
  );
}
