/** Checks the shape of an editor's data, and says where it is wrong. */
import { getDotPath, safeParse, type GenericSchema, type InferOutput } from 'valibot';

export function parse<Schema extends GenericSchema>(
  schema: Schema,
  data: unknown,
): InferOutput<Schema> {
  const result = safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  if (issue.type === 'strict_object' && issue.expected === 'never') {
    throw new Error(
      `"${getDotPath(issue)}" is not a field that is read; see docs/reference/sheets.md`,
    );
  }
  throw new Error(`"${getDotPath(issue) ?? 'the whole file'}" is wrong: ${issue.message}`);
}
