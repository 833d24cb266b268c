import { Component } from "preact";

/** A component that is drawn again only for other props, or for a signal that it reads. */
export abstract class Steady<Props extends object> extends Component<Props> {
  shouldComponentUpdate(next: Props): boolean {
    // A signal asks with the very props that the component has.
    if (next === this.props) return true;
    for (const name in next) if (next[name] !== this.props[name]) return true;
    return false;
  }
}
