import type { Signal } from "@preact/signals";
import { ZoomIn, ZoomOut } from "lucide-preact";
import { useRef, useState } from "preact/hooks";
import { appearanceText } from "../../../i18n/appearance";
import { CroppedPicture } from "./CroppedPicture";
import { type Crop, MOST_ZOOM, moved, type Picture, zoomed, zoomOf } from "./crop";

type Point = { x: number; y: number };

const STEP = 0.05;
const ARROWS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};
const ZOOM_KEYS: Record<string, number> = { "+": 1.1, "=": 1.1, "-": 1 / 1.1 };

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export function Cropper({ picture, crop }: { picture: Picture; crop: Signal<Crop> }) {
  const text = appearanceText().crop;
  const square = useRef<HTMLDivElement>(null);
  const [fingers] = useState(() => new Map<number, Point>());

  /** In shares of the square's side. */
  function placeOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top, width } = (square.current as HTMLElement).getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / width };
  }
  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, placeOf(event));
  }
  function drag(event: PointerEvent): void {
    const before = fingers.get(event.pointerId);
    if (!before) return;
    const now = placeOf(event);
    const other = [...fingers.values()].find((finger) => finger !== before);
    fingers.set(event.pointerId, now);
    // Fingers move one event at a time, so a pinch turns about the one that is still.
    crop.value = other
      ? zoomed(picture, crop.value, distance(now, other) / distance(before, other) || 1, other)
      : moved(picture, crop.value, before.x - now.x, before.y - now.y);
  }
  const lift = (event: PointerEvent) => fingers.delete(event.pointerId);
  function wheel(event: WheelEvent): void {
    event.preventDefault();
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
    const times = Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500));
    crop.value = zoomed(picture, crop.value, times, placeOf(event));
  }
  function key(event: KeyboardEvent): void {
    const [arrow, times] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || times)) return;
    event.preventDefault();
    if (arrow) crop.value = moved(picture, crop.value, ...arrow);
    if (times) crop.value = zoomed(picture, crop.value, times);
  }
  function slide(zoom: number): void {
    crop.value = zoomed(picture, crop.value, zoom / zoomOf(picture, crop.value));
  }

  return (
    <div class="stack tight">
      <div
        class="cropper"
        role="application"
        aria-label={text.area}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys work here
        tabIndex={0}
        onPointerDown={press}
        onPointerMove={drag}
        onPointerUp={lift}
        onPointerCancel={lift}
        onWheel={wheel}
        onKeyDown={key}
      >
        <div ref={square} class="cropper-square">
          <CroppedPicture picture={picture} crop={crop.value} />
        </div>
      </div>
      <div class="crop-zoom">
        <ZoomOut size={18} />
        <input
          type="range"
          aria-label={text.zoom}
          min={1}
          max={MOST_ZOOM}
          step={0.1}
          value={zoomOf(picture, crop.value)}
          onInput={(event) => slide(event.currentTarget.valueAsNumber)}
        />
        <ZoomIn size={18} />
      </div>
    </div>
  );
}
