// The buttons and the slider that move through a solution, a search or a game.

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Input } from "../core/input";
import { Button } from "./fields";

/** A place that is the last one, however many there are. */
export const THE_END = Number.MAX_SAFE_INTEGER;

export function within(at: number, length: number): number {
  return Math.max(0, Math.min(Math.floor(at), length));
}

interface Props {
  input: Input<{ at: number }>;
  noun: string;
  length: number;
  intervalMs: number;
}

export function Timeline({ input, noun, length, intervalMs }: Props) {
  const at = within(input.now.at, length);
  const go = (to: number, gesture?: object): void => {
    if (within(to, length) !== at) input.change({ at: within(to, length) }, gesture);
  };
  // Playing is one gesture, so it is one step, and any other change to the input ends it.
  const playing = useSignal<object>();
  const isPlaying =
    playing.value !== undefined && playing.value === input.gesture.value && at < length;
  useEffect(() => {
    const timer = isPlaying
      ? setTimeout(
          () => playing.value === input.gesture.value && go(at + 1, playing.value),
          intervalMs,
        )
      : undefined;
    return () => clearTimeout(timer);
  });
  const toggle = (): void => {
    playing.value = isPlaying ? undefined : {};
    if (!isPlaying) go(at < length ? at + 1 : 0, playing.value);
  };
  const slide = useRef({});
  return (
    <div id="timeline" class="timeline" data-repeats>
      <Button isOff={at === 0} act={() => go(at - 1)}>
        Back
      </Button>
      <Button isOff={length === 0} isMain act={toggle}>
        {isPlaying ? "Pause" : "Play"}
      </Button>
      <Button isOff={at === length} act={() => go(at + 1)}>
        Forward
      </Button>
      <input
        type="range"
        aria-label={noun}
        min={0}
        max={length}
        value={at}
        onInput={(event) => go(event.currentTarget.valueAsNumber, slide.current)}
        onChange={() => {
          slide.current = {};
        }}
      />
      <span>{`${noun} ${at} of ${length}`}</span>
    </div>
  );
}
