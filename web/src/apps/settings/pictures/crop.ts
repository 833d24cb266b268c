export interface Picture {
  id: string;
  width: number;
  height: number;
}

/** A square, in the picture's pixels. */
export interface Crop {
  x: number;
  y: number;
  size: number;
}

export interface Cropped {
  picture: Picture;
  crop: Crop;
}

export const MOST_ZOOM = 6;

const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

const widest = ({ width, height }: Picture) => Math.min(width, height);

export const zoomOf = (picture: Picture, crop: Crop) => widest(picture) / crop.size;

export function middleOf(picture: Picture): Crop {
  const size = widest(picture);
  return { x: (picture.width - size) / 2, y: (picture.height - size) / 2, size };
}

/** Moves the square by shares of its own side, but never off the picture. */
export function moved(picture: Picture, { x, y, size }: Crop, right: number, down: number): Crop {
  return {
    x: clamp(x + right * size, 0, picture.width - size),
    y: clamp(y + down * size, 0, picture.height - size),
    size,
  };
}

/** The point `at`, in shares of the square's side, stays where it is. */
export function zoomed(picture: Picture, crop: Crop, times: number, at = { x: 0.5, y: 0.5 }): Crop {
  const most = widest(picture);
  const size = clamp(crop.size / times, Math.max(1, most / MOST_ZOOM), most);
  const lost = crop.size / size - 1;
  return moved(picture, { ...crop, size }, at.x * lost, at.y * lost);
}

/** As the server takes it. Rounding down keeps it inside the picture. */
export function asChosen({ picture, crop }: Cropped) {
  const { floor } = Math;
  return {
    picture: picture.id,
    crop: { x: floor(crop.x), y: floor(crop.y), size: floor(crop.size) },
  };
}
