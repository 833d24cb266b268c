import { useSignal } from "@preact/signals";
import { Camera } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { appearanceText } from "../../../i18n/appearance";
import { thingText } from "../../../i18n/things";
import { upload } from "../../../shell/look";
import { Button } from "../../../ui/Button";
import { ProblemNotice } from "../../../ui/Notice";
import { Spinner } from "../../../ui/Progress";
import { Sheet } from "../../../ui/Sheet";
import { useAction } from "../../../ui/useAction";
import { Cropper } from "./Cropper";
import { type Cropped, middleOf, type Picture } from "./crop";
import { FileInput } from "./FileInput";
import { inOwnWords } from "./refusals";
import "./pictures.css";

interface Props {
  /** The avatar as it is now. */
  children: ComponentChildren;
  removable: boolean;
  onChange: (cropped: Cropped | null) => Promise<unknown>;
}

export function AvatarPicker({ children, removable, onChange }: Props) {
  const text = appearanceText();
  // Uploaded before it is cropped: the server can read HEIC, and most browsers cannot.
  const uploading = useAction((file: File) => upload(file).catch(inOwnWords));
  const remove = useAction(() => onChange(null));
  const picture = uploading.result;
  return (
    <div class="stack tight">
      <div class="centred">
        <div class="avatar-picker" aria-busy={uploading.busy}>
          {children}
          <span class="avatar-badge">{uploading.busy ? <Spinner /> : <Camera size={16} />}</span>
          <FileInput label={text.changeAvatar} onFiles={([file]) => file && uploading.run(file)} />
        </div>
        {removable && (
          <button
            type="button"
            class="quiet-link"
            disabled={remove.busy}
            onClick={() => remove.run()}
          >
            {text.removeAvatar}
          </button>
        )}
      </div>
      <ProblemNotice problem={uploading.problem ?? remove.problem} />
      {picture && <CropSheet picture={picture} onChoose={onChange} onClose={uploading.reset} />}
    </div>
  );
}

function CropSheet(props: { picture: Picture; onChoose: Props["onChange"]; onClose: () => void }) {
  const text = appearanceText().crop;
  const { picture, onChoose, onClose } = props;
  const crop = useSignal(middleOf(picture));
  const use = useAction(() => onChoose({ picture, crop: crop.value }).then(onClose));
  return (
    <Sheet title={text.title} onClose={onClose}>
      <Cropper picture={picture} crop={crop} />
      <ProblemNotice problem={use.problem} />
      <div class="buttons">
        <Button onClick={onClose}>{thingText().cancel}</Button>
        <Button primary busy={use.busy} onClick={use.run}>
          {text.use}
        </Button>
      </div>
    </Sheet>
  );
}
