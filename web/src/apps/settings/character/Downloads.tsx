import { Download } from "lucide-preact";

/** A link for each form of one file. `path` ends with the name of the form's parameter. */
export function Downloads({ path, forms }: { path: string; forms: Record<string, string> }) {
  return (
    <div class="buttons">
      {Object.entries(forms).map(([form, label]) => (
        <a key={form} class="button download" href={`${path}=${form}`} download>
          <Download size={16} />
          {label}
        </a>
      ))}
    </div>
  );
}
