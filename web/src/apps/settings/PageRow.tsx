import type { LucideIcon } from "lucide-preact";
import { go } from "../../shell/route";
import { Row, RowIcon } from "../../ui/Row";

/** A row that leads to a page of Settings. */
export function PageRow(props: { page: string; icon: LucideIcon; title: string; detail?: string }) {
  const { page, icon, ...words } = props;
  return (
    <Row picture={<RowIcon icon={icon} />} {...words} onClick={() => go(`/settings/${page}`)} />
  );
}
