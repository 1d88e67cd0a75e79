import { messageOf } from '@penstock/model';
import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from './Button.tsx';
import { EmptyState } from './feedback.tsx';

/** Keeps a pane that fails from taking the editor, and its saving, down with it. */
export class Boundary extends Component<{ children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ failure: messageOf(error) });

  override render() {
    if (this.state.failure === undefined) return this.props.children;
    const retry = <Button onClick={() => this.setState({ failure: undefined })}>Try again</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This part of the editor failed" actions={retry}>
        {this.state.failure}
      </EmptyState>
    );
  }
}
