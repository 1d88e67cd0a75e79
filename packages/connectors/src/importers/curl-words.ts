import { InvalidError } from '@penstock/model';
import { split } from 'shlex';

const SINGLE_QUOTED = String.raw`\$'(?:[^'\\]|\\[^])*'|'[^']*'`;
const DOUBLE_QUOTED = String.raw`"(?:[^"\\]|\\[^])*"`;
// A one-line field turns the line break after the mark into a space.
const CONTINUATION = String.raw`(?<=[\s'"])[\\\x60](?:[ \t]*\n|[ \t]+|$)`;
const COMMAND_END = String.raw`(?<=[\s'"])(?:\||\d?>|&&|#|&\s)|[|;](?=\s|$|jq\b)|\n(?!\s*(?:-|['"]|https?:))`;

const SHELL_PIECE = new RegExp(
  String.raw`${SINGLE_QUOTED}|${DOUBLE_QUOTED}|(?<continuation>${CONTINUATION})|\\[^]|(?<end>${COMMAND_END})`,
  'g',
);
const CMD_PIECE = new RegExp(String.raw`\^\n\n|\^[ \t]*\n|(?<=\s)\^ |\^.|${DOUBLE_QUOTED}`, 'g');

function isWindowsCmd(command: string): boolean {
  const quoted = new RegExp(String.raw`${SINGLE_QUOTED}|(?<!\^)${DOUBLE_QUOTED}`, 'g');
  return /\s\^(?:"|\s*\n| +-)/.test(command.replace(quoted, 'x'));
}

/** Without cmd's carets, what is left is quoted as a POSIX shell would quote it. */
function withoutCarets(command: string): string {
  return command.replace(CMD_PIECE, (piece) => {
    if (piece.startsWith('"')) return piece;
    if (piece === '^\n\n') return '\n';
    return piece.endsWith('\n') ? '' : piece.slice(1);
  });
}

/** The first command alone, on one line, without what it is piped into. */
function firstCommand(text: string): string {
  let command = '';
  let copied = 0;
  for (const { 0: piece, index, groups } of text.matchAll(SHELL_PIECE)) {
    command += text.slice(copied, index);
    if (groups?.end) return command;
    copied = index + piece.length;
    if (groups?.continuation) command += ' ';
    // shlex leaves the backslash of \$ in double quotes, where a shell drops it.
    else if (piece.startsWith('"')) command += piece.replace(/\\([$`])|\\./gs, (pair, plain) => plain ?? pair);
    else command += piece;
  }
  return command + text.slice(copied);
}

/** The arguments of a command as bash, cmd or a documentation page writes it. Nothing in it is expanded or run. */
export function commandWords(pasted: string): string[] {
  let text = pasted.replaceAll('\r\n', '\n');
  // Word processors and blogs curl all the quotes of a command.
  if (!/['"]/.test(text)) text = text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  text = text.replace(/\u00a0(?=\s*[-'"\\])/g, ' ');
  try {
    return split(firstCommand(isWindowsCmd(text) ? withoutCarets(text) : text));
  } catch (cause) {
    throw new InvalidError('The curl command ends inside a quote. Paste the whole command.', { cause });
  }
}
