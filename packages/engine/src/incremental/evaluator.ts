import { type Json, marksInExpression } from '@penstock/model';
import { Evaluator } from '../expressions/evaluator.ts';

/** Binds `$marks` in the expressions that read it. */
export class MarksEvaluator extends Evaluator {
  constructor(
    signal: AbortSignal,
    private readonly markOf: (nodeId: string) => Json,
  ) {
    super(signal);
  }

  override evaluateEach(
    ...[expression, input, bindings]: Parameters<Evaluator['evaluateEach']>
  ): Promise<(Json | undefined)[]> {
    const ids = marksInExpression(expression.source);
    const marks = Object.fromEntries(ids.map((id) => [id, this.markOf(id)]));
    return super.evaluateEach(
      expression,
      input,
      ids.length > 0 ? bindings.map((values) => ({ ...values, marks })) : bindings,
    );
  }
}
